import { node, type Progress } from '../download.js';
import { TroupeError } from '../error.js';
import { runJob, type Job } from './bake.js';
import type { Reply } from './worker.js';

/** Bakes in a worker, or under node on the calling thread. */
export async function startJob(
  job: Job,
  onProgress?: Progress,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  signal?.throwIfAborted();
  if (node) return runJob(job, node('node:fs').readFileSync, onProgress);

  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
      worker.onerror = () => reject(new TroupeError('io', `${job.main}: cannot start the importer's worker`));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('stage' in data) onProgress?.(data.stage, data.done);
        else if ('baked' in data) resolve(data.baked);
        else reject(new TroupeError(data.code, data.message));
      };
      worker.postMessage(job);
    });
  } finally {
    worker.terminate();
  }
}
