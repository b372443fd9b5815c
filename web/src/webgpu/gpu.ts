import { download, type Progress } from '../download.js';
import { TroupeError } from '../error.js';
import { Resource } from '../resource.js';
import { pointer } from '../wasm/layout.js';
import { backends, c, heap, startRuntime } from '../wasm/runtime.js';
import { web_gpu_desc } from '../wasm/structs.js';
import { Backend } from './backend.js';
import type { Shader } from './programs.js';

/** Troupe on your GPUDevice. Crowds' draws wait in it until you record them. */
export class Gpu extends Resource {
  /** @internal */
  readonly backend: Backend;

  /** Downloads the shaders. The device needs the feature 'indirect-first-instance', and no more than default limits. */
  static async create(device: GPUDevice, { onProgress }: { onProgress?: Progress } = {}): Promise<Gpu> {
    if (!device.features.has('indirect-first-instance'))
      throw new TroupeError('unsupported', "request the device with the feature 'indirect-first-instance'");
    const [json] = await Promise.all([
      download(new URL('./shaders.json', import.meta.url), onProgress),
      startRuntime(),
    ]);
    return new Gpu(device, JSON.parse(new TextDecoder().decode(json)) as Record<string, Shader>);
  }

  private constructor(device: GPUDevice, shaders: Record<string, Shader>) {
    const { limits } = device;
    const desc = {
      max_block_bytes: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 31),
      block_alignment: limits.minStorageBufferOffsetAlignment,
      max_texture_side: limits.maxTextureDimension2D,
      max_group_threads: limits.maxComputeInvocationsPerWorkgroup,
      has_bc_textures: Number(device.features.has('texture-compression-bc')),
      is_software: Number((device as Partial<GPUDevice>).adapterInfo?.isFallbackAdapter === true),
    };
    const backend = new Backend(device, shaders);
    const gpu = heap.result(pointer, (result, err) => c.web_gpu_create(heap.put(web_gpu_desc, desc), result, err));
    super('gpu', gpu, () => {
      c.trp_gpu_destroy(gpu);
      backend.commands.destroy();
      backends.delete(gpu);
    });
    backends.set(gpu, (this.backend = backend));
  }

  /** Of the buffers and textures that its crowds hold. */
  get memoryBytes(): number {
    return Number(c.trp_gpu_memory_bytes(this.pointer));
  }

  /**
   * Records the uploads, culling, posing and compute rasterising of the draws so far, outside any pass.
   * Submit each encoder before you bring the next one here.
   */
  recordCompute(encoder: GPUCommandEncoder): void {
    this.checkAlive();
    this.backend.commands.recordCompute(encoder);
  }

  /**
   * Then records the rest into a pass with these formats, testing and writing its depth. It leaves the pass with another
   * pipeline, viewport, index buffer, first vertex buffer and first two bind groups.
   */
  recordDraws(pass: GPURenderPassEncoder, layout: GPURenderPassLayout): void {
    this.checkAlive();
    if (!layout.depthStencilFormat) throw new TroupeError('argument', 'a crowd needs a pass with a depthStencilFormat');
    this.backend.commands.recordDraws(pass, layout);
    c.web_gpu_end_round(this.pointer);
  }
}
