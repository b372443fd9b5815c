import { TroupeError } from '../error.js';

/** A buffer with the bytes that some commands kept, and a bind group that shows a shader one job among them. */
export interface Upload {
  buffer: GPUBuffer;
  jobs: GPUBindGroup;
}

type Compute = (encoder: GPUCommandEncoder, upload: Upload) => void;
type Draw = (pass: GPURenderPassEncoder, layout: GPURenderPassLayout, upload: Upload) => void;

export const JOB_BYTES = 16;
const GRAIN = 256; // no device aligns uniforms more coarsely

/**
 * Commands that wait for the host to record them. A queue's writeBuffer would land ahead of all that is in the host's
 * encoder, so bytes wait here too, and are copied in their turn.
 */
export class Commands {
  readonly jobLayout: GPUBindGroupLayout;
  readonly compute: Compute[] = [];
  readonly draws: Draw[] = [];
  readonly #device: GPUDevice;
  #kept = new Uint8Array(1 << 16);
  #keptSize = 0;
  #readyDraws: [Draw, Upload][] = [];
  #encoder: GPUCommandEncoder | undefined;
  readonly #uploads: Upload[] = [];
  #uploadsInUse = 0;
  /** Freed, but perhaps named by commands that wait, or by those in the encoder. */
  readonly #freed: { destroy(): void }[] = [];
  #freedBeforeRecording = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE;
    const entries = [{ binding: 0, visibility, buffer: { hasDynamicOffset: true } }];
    this.jobLayout = device.createBindGroupLayout({ entries });
  }

  /** It leaves a megabyte for jobs. */
  hasRoomFor(size: number): boolean {
    return this.#keptSize + size <= this.#device.limits.maxBufferSize - (1 << 20);
  }

  /** Gives where the bytes will be in the upload. */
  keep(bytes: Uint8Array): number {
    const at = this.#keptSize;
    this.#keptSize += Math.ceil(bytes.length / GRAIN) * GRAIN;
    if (this.#keptSize > this.#kept.length) {
      const larger = new Uint8Array(Math.min(2 * this.#keptSize, this.#device.limits.maxBufferSize));
      larger.set(this.#kept.subarray(0, at));
      this.#kept = larger;
    }
    this.#kept.set(bytes, at);
    return at;
  }

  destroyLater(object: { destroy(): void }): void {
    this.#freed.push(object);
  }

  recordCompute(encoder: GPUCommandEncoder): void {
    // The host has submitted the last encoder, so the queue orders whatever is done now after it.
    if (encoder !== this.#encoder && this.#readyDraws.length === 0) {
      for (const object of this.#freed.splice(0, this.#freedBeforeRecording)) object.destroy();
      [this.#encoder, this.#uploadsInUse] = [encoder, 0];
    }
    this.#freedBeforeRecording = this.#freed.length;
    if (this.compute.length + this.draws.length === 0) return;
    const upload = this.#upload();
    for (const command of this.compute.splice(0)) command(encoder, upload);
    for (const draw of this.draws.splice(0)) this.#readyDraws.push([draw, upload]);
  }

  recordDraws(pass: GPURenderPassEncoder, layout: GPURenderPassLayout): void {
    if (this.draws.length > 0) throw new TroupeError('argument', 'call recordCompute before the render pass begins');
    for (const [draw, upload] of this.#readyDraws.splice(0)) draw(pass, layout, upload);
  }

  destroy(): void {
    for (const object of [...this.#freed, ...this.#uploads.map(({ buffer }) => buffer)]) object.destroy();
  }

  #upload(): Upload {
    let upload = this.#uploads[this.#uploadsInUse];
    if (!upload || upload.buffer.size < this.#keptSize) {
      upload?.buffer.destroy();
      const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST | GPUBufferUsage.UNIFORM;
      const buffer = this.#device.createBuffer({ size: this.#kept.length, usage });
      const entries = [{ binding: 0, resource: { buffer, size: JOB_BYTES } }];
      upload = { buffer, jobs: this.#device.createBindGroup({ layout: this.jobLayout, entries }) };
    }
    this.#uploads[this.#uploadsInUse++] = upload;
    this.#device.queue.writeBuffer(upload.buffer, 0, this.#kept, 0, this.#keptSize);
    this.#keptSize = 0;
    return upload;
  }
}
