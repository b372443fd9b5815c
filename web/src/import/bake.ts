/** The importer's module. Each bake starts a new one, so that all its memory is given back afterwards. */
import type { Progress } from '../download.js';
import { messageOf, TroupeError } from '../error.js';
import { Heap } from '../wasm/heap.js';
import { readText, u32 } from '../wasm/layout.js';
import { instantiate, type Pointer, type Status } from '../wasm/module.js';

interface Importer {
  web_bake(path: Pointer, err: Pointer): Status;
}

export interface Job {
  /** The name of the file to start from. */
  main: string;
  /** By their whole paths. */
  files: Map<string, Uint8Array>;
  /** By their names, in whatever folder they are asked for. */
  loose: Map<string, Uint8Array>;
  /** The address that any other file is looked for beside. */
  base: string | undefined;
}

/** `read` must answer at once, since C is waiting for it. */
export async function runJob(
  { main, files, loose, base }: Job,
  read: (url: URL) => Uint8Array | undefined,
  onProgress?: Progress,
): Promise<Uint8Array<ArrayBuffer>> {
  function find(path: string): Uint8Array | undefined {
    const folders = path.split(/\/+/); // two slashes would begin another host's address
    const given = files.get(path) ?? loose.get(folders.at(-1) ?? '');
    try {
      return given ?? (base ? read(new URL(folders.map(encodeURIComponent).join('/'), base)) : undefined);
    } catch {
      return undefined; // the importer says which file it lacks, if that matters
    }
  }

  let baked = new Uint8Array();
  const imports = {
    open(path: Pointer, size: Pointer): Pointer {
      const bytes = find(readText(heap.view, path));
      if (!bytes) return 0;
      const block = heap.allocate(bytes.length);
      heap.bytes.set(bytes, block);
      u32.write(heap.view, size, bytes.length);
      return block;
    },
    progress: (_user: Pointer, stage: Pointer, done: number) => onProgress?.(readText(heap.view, stage), done),
    result: (bytes: Pointer, size: number) => (baked = new Uint8Array(heap.copy(bytes, size))),
  };
  const importer = await instantiate<Importer>(new URL('./importer.wasm', import.meta.url), imports, onProgress);
  const heap = new Heap(importer);
  try {
    heap.call((err) => importer.web_bake(heap.putText(main), err));
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    // C++'s exceptions are left out of the module, so a library that throws one stops it.
    throw new TroupeError(
      'memory',
      `${main}: the importer stopped, most likely for lack of memory: ${messageOf(cause)}`,
    );
  }
  return baked;
}
