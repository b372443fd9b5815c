/** From the WGSL that scripts/translate_shaders.js wrote to pipelines. */

export type BindingKind = GPUBufferBindingType | GPUTextureSampleType | GPUSamplerBindingType;

export interface Shader {
  /** With CONSTANT_n in place of each of gpu_constants.h. */
  code: string;
  /** Those of group 0. Group 1 is the job. */
  bindings: { binding: number; kind: BindingKind }[];
}

export interface RenderState {
  primitive: GPUPrimitiveState;
  depthCompare: GPUCompareFunction;
  depthWriteEnabled: boolean;
  writesColor: boolean;
  hasInstances: boolean;
}

const INSTANCES: GPUVertexBufferLayout = {
  arrayStride: 4,
  stepMode: 'instance',
  attributes: [{ shaderLocation: 0, offset: 0, format: 'uint32' }],
};

function typeOf(kind: BindingKind): Partial<GPUBindGroupLayoutEntry> {
  if (kind === 'uniform' || kind === 'storage' || kind === 'read-only-storage') return { buffer: { type: kind } };
  if (kind === 'filtering' || kind === 'non-filtering' || kind === 'comparison') return { sampler: { type: kind } };
  return { texture: { sampleType: kind } };
}

/** A compute shader, or a vertex shader and a fragment shader. Each pipeline is made when it is first recorded. */
export class Program {
  readonly bindings: Shader['bindings'];
  readonly groupLayout: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #label: string;
  readonly #layout: GPUPipelineLayout;
  readonly #stages: GPUProgrammableStage[];
  #compute: GPUComputePipeline | undefined;
  readonly #render = new Map<string, GPURenderPipeline>();

  constructor(device: GPUDevice, label: string, shaders: Shader[], jobLayout: GPUBindGroupLayout) {
    const stages = shaders.length === 1 ? [GPUShaderStage.COMPUTE] : [GPUShaderStage.VERTEX, GPUShaderStage.FRAGMENT];
    const entries = new Map<number, GPUBindGroupLayoutEntry & { kind: BindingKind }>();
    for (const [i, { bindings }] of shaders.entries()) {
      for (const { binding, kind } of bindings) {
        const visibility = (entries.get(binding)?.visibility ?? 0) | (stages[i] as number);
        entries.set(binding, { binding, kind, visibility, ...typeOf(kind) });
      }
    }
    [this.#device, this.#label, this.bindings] = [device, label, [...entries.values()]];
    this.groupLayout = device.createBindGroupLayout({ label, entries: [...entries.values()] });
    this.#layout = device.createPipelineLayout({ bindGroupLayouts: [this.groupLayout, jobLayout] });
    this.#stages = shaders.map(({ code }) => ({ module: device.createShaderModule({ label, code }) }));
  }

  computePipeline(): GPUComputePipeline {
    const compute = this.#stages[0] as GPUProgrammableStage;
    return (this.#compute ??= this.#device.createComputePipeline({
      label: this.#label,
      layout: this.#layout,
      compute,
    }));
  }

  renderPipeline(state: RenderState, pass: GPURenderPassLayout): GPURenderPipeline {
    const { colorFormats, depthStencilFormat: format, sampleCount: count } = pass;
    const key = JSON.stringify([state, colorFormats, format, count]);
    let pipeline = this.#render.get(key);
    if (pipeline) return pipeline;
    const { primitive, depthCompare, depthWriteEnabled, writesColor, hasInstances } = state;
    const [vertex, fragment] = this.#stages as [GPUProgrammableStage, GPUProgrammableStage];
    const targets = colorFormats.map(
      (format, i) => format && { format, writeMask: i === 0 && writesColor ? GPUColorWrite.ALL : 0 },
    );
    pipeline = this.#device.createRenderPipeline({
      label: this.#label,
      layout: this.#layout,
      vertex: { ...vertex, buffers: hasInstances ? [INSTANCES] : [] },
      fragment: { ...fragment, targets },
      primitive,
      depthStencil: format && { format, depthCompare, depthWriteEnabled },
      multisample: { count },
    });
    this.#render.set(key, pipeline);
    return pipeline;
  }
}
