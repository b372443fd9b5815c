import { Asset } from './asset.js';
import { download, node, type Progress } from './download.js';
import { TroupeError } from './error.js';
import { pointer } from './wasm/layout.js';
import { c, heap, startRuntime } from './wasm/runtime.js';

/** An address, or under node a path; a dropped or chosen file; or bytes. */
export type Source = string | URL | Blob | ArrayBuffer | ArrayBufferView;

export interface LoadOptions {
  /** The buffers, textures and further sources that it names, where they are not beside it at an address. */
  files?: Iterable<File>;
  /**
   * What a project file holds (troupe.schema.json): import options, clips' events, blend spaces, state machines and so
   * on. Its `sources` are further files, whose clips are added.
   */
  project?: { sources?: readonly string[] } & Record<string, unknown>;
  /** `done` runs from 0 to 1 within each stage. */
  onProgress?: Progress;
  /** Stops the download, and in a browser the importer. */
  signal?: AbortSignal;
}

interface Opened {
  name: string;
  bytes: Uint8Array;
  base?: string;
}

function toUrl(source: string | URL): URL {
  if (source instanceof URL) return source;
  if (node && !/^(https?|file|data|blob):/i.test(source)) return node('node:url').pathToFileURL(source);
  return new URL(source, node ? undefined : typeof document === 'undefined' ? location.href : document.baseURI);
}

function nameOf({ pathname }: URL): string {
  const name = pathname.split('/').at(-1) ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // with a bare %, which servers take as it is
  }
}

async function open(source: Source, { onProgress, signal }: LoadOptions): Promise<Opened> {
  if (typeof source === 'string' || source instanceof URL) {
    const url = toUrl(source);
    const bytes = await download(url, onProgress, signal);
    if (!url.pathname.startsWith('/')) return { name: 'data', bytes }; // data: or blob:
    return { name: nameOf(url), bytes, base: url.href };
  }
  if (source instanceof Blob)
    return { name: source instanceof File ? source.name : 'data', bytes: new Uint8Array(await source.arrayBuffer()) };
  if (source instanceof ArrayBuffer) return { name: 'data', bytes: new Uint8Array(source) };
  if (!ArrayBuffer.isView(source)) throw new TroupeError('argument', 'give an address, a file or bytes to load');
  return { name: 'data', bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
}

async function runImporter({ name, bytes, base }: Opened, options: LoadOptions): Promise<Uint8Array<ArrayBuffer>> {
  const loose = new Map<string, Uint8Array>();
  for (const file of options.files ?? []) loose.set(file.name, new Uint8Array(await file.arrayBuffer()));
  const files = new Map([[name, bytes]]);
  let main = name;
  if (options.project) {
    const project = { ...options.project, sources: [name, ...(options.project.sources ?? [])] };
    main = `${name}.troupe.json`;
    files.set(main, new TextEncoder().encode(JSON.stringify(project)));
  }
  const { startJob } = await import('./import/start.js');
  return startJob({ main, files, loose, base }, options.onProgress, options.signal);
}

/** Turns a model or a sprite file into the bytes of a .troupe file. */
export async function bake(source: Source, options: LoadOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  return runImporter(await open(source, options), options);
}

const MAGIC = [0x89, ...new TextEncoder().encode('TROUPE\n')];

/** Opens a .troupe file. Any other kind is baked first, for which the importer is downloaded. */
export async function loadAsset(source: Source, options: LoadOptions = {}): Promise<Asset> {
  const [opened] = await Promise.all([open(source, options), startRuntime()]);
  const isBaked = opened.name.endsWith('.troupe') || MAGIC.every((byte, i) => opened.bytes[i] === byte);
  const bytes = isBaked && !options.project ? opened.bytes : await runImporter(opened, options);
  options.signal?.throwIfAborted();
  try {
    const asset = heap.result(pointer, (result, err) =>
      c.trp_asset_load_memory(heap.putBytes(bytes), bytes.length, 0, result, err),
    );
    return new Asset(asset);
  } catch (error) {
    throw error instanceof TroupeError ? new TroupeError(error.code, `${opened.name}: ${error.message}`) : error;
  }
}
