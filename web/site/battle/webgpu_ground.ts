import type * as THREE from 'three';
import type { Battle } from './battle.js';
import * as scenery from './scenery.js';

const vector = (values: Iterable<number>): string => `vec3f(${[...values].join()})`;

/** In sRGB, as the canvas holds it. */
export const SKY = scenery.SKY.clone().convertLinearToSRGB();

const CODE = `
  struct Frame { world_to_clip: mat4x4f, world_to_shadow: mat4x4f, haze: f32 }
  @group(0) @binding(0) var<uniform> frame: Frame;
  @group(0) @binding(1) var shadow_map: texture_depth_2d;
  @group(0) @binding(2) var nearer: sampler_comparison;

  struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) in_shadow_map: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
  }

  @vertex fn place(@location(0) position: vec4f, @location(1) normal: vec3f, @location(2) color: vec3f) -> Point {
    let seen = (frame.world_to_shadow * position).xyz;
    return Point(frame.world_to_clip * position, seen * vec3(0.5, -0.5, 1) + vec3(0.5, 0.5, 0), normal, color);
  }

  @fragment fn shade(point: Point) -> @location(0) vec4f {
    let at = point.in_shadow_map;
    let sunlit = select(textureSampleCompare(shadow_map, nearer, at.xy, at.z), 1, any(abs(at - 0.5) > vec3(0.499)));
    let sun = ${vector(scenery.SUNLIGHT)} * max(-dot(normalize(point.normal), ${vector(scenery.SUN_WAY)}), 0);
    let color = pow(point.color * (${vector(scenery.AMBIENT_SKY)} + sun * sunlit), vec3(1 / 2.2));
    return vec4(mix(${vector(SKY)}, color, exp(-pow(1 / (point.pixel.w * frame.haze), 2))), 1);
  }`;

const ATTRIBUTES = ['position', 'normal', 'color'];

/** The page's own drawing, which shares a render pass and a shadow map with the crowd. */
export class WebGpuGround {
  readonly #device: GPUDevice;
  readonly #pipeline: GPURenderPipeline;
  readonly #frame: GPUBuffer;
  readonly #group: GPUBindGroup;
  /** The indices, and then the attributes. */
  #buffers: GPUBuffer[] = [];
  #haze = 1;

  constructor(device: GPUDevice, format: GPUTextureFormat, shadowMap: GPUTexture) {
    const module = device.createShaderModule({ code: CODE });
    const buffers = ATTRIBUTES.map((_, shaderLocation) => ({
      arrayStride: 12,
      attributes: [{ shaderLocation, offset: 0, format: 'float32x3' as const }],
    }));
    this.#device = device;
    this.#pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, buffers },
      fragment: { module, targets: [{ format }] },
      depthStencil: { format: shadowMap.format, depthCompare: 'less', depthWriteEnabled: true },
    });
    this.#frame = device.createBuffer({ size: 144, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    const nearer = device.createSampler({ compare: 'less-equal', magFilter: 'linear', minFilter: 'linear' });
    const resources = [{ buffer: this.#frame }, shadowMap.createView(), nearer];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    this.#group = device.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries });
  }

  show(battle: Battle): void {
    const geometry = scenery.makeGround(battle);
    const indices = Uint32Array.from(geometry.index?.array ?? []);
    const usage = GPUBufferUsage.INDEX | GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
    for (const buffer of this.#buffers) buffer.destroy();
    this.#buffers = [indices, ...ATTRIBUTES.map((name) => geometry.getAttribute(name).array)].map((array) => {
      const buffer = this.#device.createBuffer({ size: array.byteLength, usage });
      this.#device.queue.writeBuffer(buffer, 0, array.buffer);
      return buffer;
    });
    this.#haze = scenery.hazeOf(battle);
  }

  draw(pass: GPURenderPassEncoder, camera: THREE.Camera, sun: THREE.Camera): void {
    const toClip = (from: THREE.Camera): number[] =>
      from.projectionMatrix.clone().multiply(from.matrixWorldInverse).elements;
    this.#device.queue.writeBuffer(this.#frame, 0, Float32Array.of(...toClip(camera), ...toClip(sun), this.#haze));
    const [indices, ...attributes] = this.#buffers as [GPUBuffer, ...GPUBuffer[]];
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#group);
    pass.setIndexBuffer(indices, 'uint32');
    for (const [slot, buffer] of attributes.entries()) pass.setVertexBuffer(slot, buffer);
    pass.drawIndexed(indices.size / 4);
  }
}
