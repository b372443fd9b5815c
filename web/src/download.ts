import { messageOf, TroupeError } from './error.js';

/** `done` runs from 0 to 1 within each stage. */
export type Progress = (stage: string, done: number) => void;

/** Undefined in a browser. Bundlers take no notice of a module that is asked for this way.
 * @internal */
export const node: NodeJS.Process['getBuiltinModule'] | undefined = (
  globalThis as { process?: Partial<NodeJS.Process> }
).process?.getBuiltinModule;

async function fetchBytes(url: URL, onProgress?: Progress, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const size = Number(response.headers.get('Content-Length')) || Infinity;
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress?.('downloading', Math.min(received / size, 1));
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

export async function download(
  url: URL,
  onProgress?: Progress,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (node && url.protocol === 'file:') return await node('node:fs/promises').readFile(url);
    return await fetchBytes(url, onProgress, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new TroupeError('io', `${url.href}: cannot read it: ${messageOf(cause)}`, { cause });
  }
}
