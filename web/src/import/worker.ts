/** Bakes off a page's own thread, which goes on drawing. */
import { messageOf, TroupeError, type ErrorCode } from '../error.js';
import { runJob, type Job } from './bake.js';

export type Reply =
  { stage: string; done: number } | { baked: Uint8Array<ArrayBuffer> } | { code: ErrorCode; message: string };

function read(url: URL): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.send();
  // A development server answers with its index page for a file that it lacks.
  const isFile = request.status === 200 && !request.getResponseHeader('Content-Type')?.startsWith('text/html');
  return isFile ? new Uint8Array(request.response as ArrayBuffer) : undefined;
}

const reply = (message: Reply, transfer: Transferable[] = []): void => postMessage(message, { transfer });

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  runJob(data, read, (stage, done) => reply({ stage, done })).then(
    (baked) => reply({ baked }, [baked.buffer]),
    (error: unknown) => reply({ code: error instanceof TroupeError ? error.code : 'io', message: messageOf(error) }),
  );
});
