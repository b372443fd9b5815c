import { readText, u32 } from '../wasm/layout.js';
import type { Pointer } from '../wasm/module.js';
import { heap } from '../wasm/runtime.js';
import { web_draw } from '../wasm/structs.js';
import { Commands, JOB_BYTES, type Upload } from './commands.js';
import { makeMipmaps } from './mipmaps.js';
import { Objects } from './objects.js';
import { Program, type RenderState, type Shader } from './programs.js';

const WRAPS = ['repeat', 'clamp-to-edge', 'mirror-repeat'] as const;
const [DISPATCH_BYTES, DRAW_BYTES] = [12, 20];
const LARGEST_BUFFER = 2 ** 31 - 1; // as offsets come from WebAssembly with a sign
const NO_TARGET: GPURenderPassLayout = { colorFormats: ['r8unorm'] };

const bytesAt = (at: Pointer, size: number): Uint8Array<ArrayBuffer> => heap.bytes.subarray(at, at + size);
const textAt = (at: Pointer): string => readText(heap.view, at);

/** Its methods are those that native/webgpu_imports.h declares. None may throw, since C is in the middle of a call. */
export class Backend {
  readonly commands: Commands;
  readonly objects: Objects;
  /** Answers the next readBuffer. */
  reader: ((buffer: GPUBuffer, offset: number, size: number) => Uint8Array) | undefined;
  readonly #shaders: Partial<Record<string, Shader>>;
  /** Kept for the next crowd, since a browser may take seconds to compile one. */
  readonly #programs = new Map<string, Program>();
  readonly #counts: GPUBuffer;
  #unseenTarget: GPUTexture | undefined;
  #drawsBefore = 0;

  constructor(
    readonly device: GPUDevice,
    shaders: Record<string, Shader>,
  ) {
    this.commands = new Commands(device);
    this.objects = new Objects(device);
    this.#shaders = shaders;
    this.#counts = this.objects.use(this.objects.addBuffer(DISPATCH_BYTES));
  }

  begin(): void {
    this.#drawsBefore = this.commands.draws.length;
  }

  end(hasFailed: number): void {
    if (hasFailed) this.commands.draws.length = this.#drawsBefore;
  }

  createBuffer(size: number): number {
    return size > Math.min(this.device.limits.maxBufferSize, LARGEST_BUFFER) ? 0 : this.objects.addBuffer(size);
  }

  createTexture(formatAt: Pointer, width: number, height: number, mipLevelCount: number): number {
    const format = textAt(formatAt) as GPUTextureFormat;
    const { COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
    const usage = COPY_DST | TEXTURE_BINDING | (format.startsWith('rgba8') ? RENDER_ATTACHMENT : 0);
    return this.objects.add(this.device.createTexture({ size: [width, height], format, mipLevelCount, usage }));
  }

  createSampler(wrapU: number, wrapV: number, nearest: number, compare: Pointer): number {
    const sampler = this.device.createSampler({
      addressModeU: WRAPS[wrapU],
      addressModeV: WRAPS[wrapV],
      magFilter: nearest ? 'nearest' : 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
      compare: compare ? (textAt(compare) as GPUCompareFunction) : undefined,
    });
    return this.objects.add(sampler);
  }

  createProgram(first: Pointer, fragment: Pointer, constants: Pointer): number {
    const names = (fragment ? [first, fragment] : [first]).map(textAt);
    const constant = (_: string, number: string): string => `${heap.read(u32, constants + 4 * Number(number))}`;
    const shaders = names
      .flatMap((name) => this.#shaders[name] ?? [])
      .map(({ code, bindings }) => ({ code: code.replace(/CONSTANT_(\d+)/g, constant), bindings }));
    if (shaders.length < names.length) return 0;
    const key = shaders.map(({ code }) => code).join();
    const program = this.#programs.get(key) ?? new Program(this.device, names.join(), shaders, this.commands.jobLayout);
    this.#programs.set(key, program);
    return this.objects.add(program);
  }

  destroy(name: number): void {
    const object = this.objects.remove(name);
    if (object && 'destroy' in object) this.commands.destroyLater(object);
  }

  writeBuffer(name: number, offset: number, size: number, bytes: Pointer): boolean {
    return this.#write(name, offset, bytesAt(bytes, size));
  }

  fillBuffer(name: number, offset: number, size: number, word: number): boolean {
    if (word !== 0) return this.#write(name, offset, new Uint8Array(new Uint32Array(size / 4).fill(word).buffer));
    const buffer = this.objects.use(name);
    this.commands.compute.push((encoder) => encoder.clearBuffer(buffer, offset, size));
    return true;
  }

  copyBuffer(from: number, offset: number, size: number, to: number, toOffset: number): void {
    const [source, target] = [this.objects.use(from), this.objects.use(to)];
    this.commands.compute.push((encoder) => encoder.copyBufferToBuffer(source, offset, target, toOffset, size));
  }

  readBuffer(name: number, offset: number, size: number, bytes: Pointer): void {
    bytesAt(bytes, size).set(this.reader?.(this.objects.use(name), offset, size) ?? []);
  }

  // prettier-ignore
  writeLevel(name: number, mipLevel: number, columns: number, rows: number, side: number, each: number, at: Pointer): void {
    const [texture, bytesPerRow] = [this.objects.get(name) as GPUTexture, columns * each];
    const size = [columns * side, rows * side];
    this.device.queue.writeTexture({ texture, mipLevel }, bytesAt(at, rows * bytesPerRow), { bytesPerRow }, size);
  }

  makeMipmaps(name: number): void {
    makeMipmaps(this.device, this.objects.get(name) as GPUTexture);
  }

  bind(binding: number, name: number, offset: number, size: number): void {
    this.objects.bind(binding, name, offset, size);
  }

  dispatch(name: number, job: Pointer, groupCount: number, indirectName: number, indirectOffset: number): void {
    const [program, setGroups] = this.#prepare(name, job);
    const indirect = indirectName && this.objects.use(indirectName);
    this.commands.compute.push((encoder, upload) => {
      // A dispatch may not write the buffer that holds its counts.
      if (indirect) encoder.copyBufferToBuffer(indirect, indirectOffset, this.#counts, 0, DISPATCH_BYTES);
      const pass = encoder.beginComputePass();
      pass.setPipeline(program.computePipeline());
      setGroups(pass, upload);
      if (indirect) pass.dispatchWorkgroupsIndirect(this.#counts, 0);
      else pass.dispatchWorkgroups(groupCount);
      pass.end();
    });
  }

  draw(at: Pointer): void {
    const draw = heap.read(web_draw, at);
    const [program, setGroups] = this.#prepare(draw.program, draw.job);
    const names = [draw.index_buffer, draw.instance_buffer, draw.indirect_buffer];
    const [indices, instances, indirect] = names.map((name) => name && this.objects.use(name));
    const state: RenderState = {
      primitive: { cullMode: draw.cull_mode as GPUCullMode, frontFace: draw.front_face as GPUFrontFace },
      depthCompare: draw.depth_compare as GPUCompareFunction,
      depthWriteEnabled: draw.writes_depth !== 0,
      writesColor: draw.writes_color !== 0,
      hasInstances: draw.instance_buffer !== 0,
    };
    const record = (pass: GPURenderPassEncoder, layout: GPURenderPassLayout, upload: Upload): void => {
      pass.setPipeline(program.renderPipeline(state, layout));
      pass.setViewport(draw.x, draw.y, draw.width, draw.height, 0, 1);
      setGroups(pass, upload);
      if (instances) pass.setVertexBuffer(0, instances);
      if (indices) pass.setIndexBuffer(indices, 'uint32');
      if (!indirect) return pass.draw(draw.vertex_count, draw.instance_count);
      for (let done = 0; done < draw.indirect_size; done += DRAW_BYTES)
        pass.drawIndexedIndirect(indirect, draw.indirect_offset + done);
    };
    if (draw.has_target) return void this.commands.draws.push(record);
    const view = this.#targetOfAtLeast(draw.width, draw.height).createView();
    this.commands.compute.push((encoder, upload) => {
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'discard' }] });
      record(pass, NO_TARGET, upload);
      pass.end();
    });
  }

  #write(name: number, offset: number, bytes: Uint8Array<ArrayBuffer>): boolean {
    const [buffer, size] = [this.objects.get(name) as GPUBuffer, bytes.length];
    if (!this.objects.used.has(buffer)) {
      this.device.queue.writeBuffer(buffer, offset, bytes);
      return true;
    }
    if (!this.commands.hasRoomFor(size)) return false;
    const at = this.commands.keep(bytes);
    this.commands.compute.push((encoder, upload) =>
      encoder.copyBufferToBuffer(upload.buffer, at, buffer, offset, size),
    );
    return true;
  }

  /** Gives the program, and what sets its bindings and job as they are now. */
  #prepare(name: number, job: Pointer): [Program, (pass: GPUBindingCommandsMixin, upload: Upload) => void] {
    const [group, jobAt] = [this.objects.groupFor(name), this.commands.keep(bytesAt(job, JOB_BYTES))];
    const setGroups = (pass: GPUBindingCommandsMixin, { jobs }: Upload): void => {
      pass.setBindGroup(0, group);
      pass.setBindGroup(1, jobs, [jobAt]);
    };
    return [this.objects.get(name) as Program, setGroups];
  }

  /** A render pass needs an attachment, even where its shader writes only buffers. */
  #targetOfAtLeast(width: number, height: number): GPUTexture {
    const old = this.#unseenTarget;
    if (old && old.width >= width && old.height >= height) return old;
    if (old) this.commands.destroyLater(old);
    const size = [Math.max(width, old?.width ?? 0), Math.max(height, old?.height ?? 0)];
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    return (this.#unseenTarget = this.device.createTexture({ size, format: 'r8unorm', usage }));
  }
}
