import { download, type Progress } from '../download.js';
import { messageOf, TroupeError } from '../error.js';

/** An address in a module's memory; 0 is NULL. */
export type Pointer = number;
export type Status = number;

export interface Module {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  _initialize(): void;
}

const NO_SUCH_CALL = 52; // WASI's ENOSYS

/** `imports` are the functions that the module's C declares with WEB_IMPORT. */
export async function instantiate<Exports>(
  url: URL,
  imports: WebAssembly.ModuleImports = {},
  onProgress?: Progress,
): Promise<Exports & Module> {
  const bytes = await download(url, onProgress);
  // The C library asks for an operating system, of which it needs only an empty environment.
  const system: WebAssembly.ModuleImports = {
    emscripten_notify_memory_growth: () => undefined,
    environ_get: () => 0,
    environ_sizes_get: (count: Pointer, size: Pointer) => {
      for (const at of [count, size]) new DataView(exports.memory.buffer).setUint32(at, 0);
      return 0;
    },
  };
  const host = new Proxy(system, { get: (known, name: string) => known[name] ?? (() => NO_SUCH_CALL) });
  const { instance } = await WebAssembly.instantiate(bytes, {
    troupe: imports,
    env: host,
    wasi_snapshot_preview1: host,
  }).catch((cause: unknown) => {
    const advice = 'Troupe needs WebAssembly with SIMD, and its own .wasm file at that address';
    throw new TroupeError('unsupported', `${url.href}: cannot start it. ${advice}. ${messageOf(cause)}`, { cause });
  });
  const exports = instance.exports as Exports & Module;
  exports._initialize();
  return exports;
}
