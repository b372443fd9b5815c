import type { BindingKind, Program } from './programs.js';

type Named = GPUBuffer | GPUTexture | GPUSampler | Program;

const MOST_GROUPS = 512;

/** WebGPU's objects under the numbers that C knows them by, and the bind groups made of them. */
export class Objects {
  readonly #device: GPUDevice;
  readonly #named = new Map<number, Named>();
  readonly #borrowed = new WeakMap<GPUTexture, number>();
  #lastName = 0;
  readonly #bound: [name: number, offset: number, size: number][] = [];
  readonly #groups = new Map<string, GPUBindGroup>();
  readonly #standIns = new Map<string, number>();
  /** The buffers that a command has named, whose writes must from then on wait their turn. */
  readonly used = new WeakSet<object>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  add(object: Named, name = ++this.#lastName): number {
    this.#named.set(name, object);
    return name;
  }

  /** Names a texture of the host's while `work` runs, alike each time. No texture is 0. */
  borrow(texture: GPUTexture | undefined, work: (name: number) => void): void {
    if (!texture) return work(0);
    const name = this.add(texture, this.#borrowed.get(texture));
    this.#borrowed.set(texture, name);
    try {
      work(name);
    } finally {
      this.remove(name);
    }
  }

  remove(name: number): Named | undefined {
    const object = this.#named.get(name);
    this.#named.delete(name);
    return object;
  }

  get(name: number): Named | undefined {
    return this.#named.get(name);
  }

  /** For a command. */
  use(name: number): GPUBuffer {
    const buffer = this.#named.get(name) as GPUBuffer;
    this.used.add(buffer);
    return buffer;
  }

  addBuffer(size: number): number {
    const { COPY_SRC, COPY_DST, INDEX, VERTEX, UNIFORM, STORAGE, INDIRECT } = GPUBufferUsage;
    const usage = COPY_SRC | COPY_DST | INDEX | VERTEX | UNIFORM | STORAGE | INDIRECT;
    return this.add(this.#device.createBuffer({ size, usage }));
  }

  bind(binding: number, name: number, offset: number, size: number): void {
    this.#bound[binding] = [name, offset, size];
  }

  /** Of what is bound now. Names are never given out twice, so a group that is found is never stale. */
  groupFor(programName: number): GPUBindGroup {
    const { bindings, groupLayout: layout } = this.get(programName) as Program;
    const key = `${programName} ${bindings.map(({ binding }) => this.#bound[binding]).join(' ')}`;
    const known = this.#groups.get(key);
    if (known) return known;
    const entries = bindings.map(({ binding, kind }) => ({ binding, resource: this.#resource(binding, kind) }));
    const group = this.#device.createBindGroup({ layout, entries });
    if (this.#groups.size === MOST_GROUPS) this.#groups.clear();
    this.#groups.set(key, group);
    return group;
  }

  #resource(binding: number, kind: BindingKind): GPUBindingResource {
    const [name, offset, size] = this.#bound[binding] ?? [];
    const object = this.get(name || this.#standIn(binding, kind));
    if (object instanceof GPUTexture) return object.createView({ aspect: kind === 'depth' ? 'depth-only' : 'all' });
    if (!(object instanceof GPUBuffer)) return object as GPUSampler;
    this.used.add(object);
    return name ? { buffer: object, offset, size } : { buffer: object };
  }

  /** For a binding that a shader declares and does not read. No two share a buffer, as one may be writable. */
  #standIn(binding: number, kind: BindingKind): number {
    const name = this.#standIns.get(kind + String(binding)) ?? this.#makeStandIn(kind);
    this.#standIns.set(kind + String(binding), name);
    return name;
  }

  #makeStandIn(kind: BindingKind): number {
    if (kind.endsWith('storage')) return this.addBuffer(256);
    if (kind === 'filtering' || kind === 'comparison')
      return this.add(this.#device.createSampler({ compare: kind === 'comparison' ? 'always' : undefined }));
    const format = kind === 'depth' ? 'depth16unorm' : 'rgba8unorm';
    return this.add(this.#device.createTexture({ size: [1, 1], format, usage: GPUTextureUsage.TEXTURE_BINDING }));
  }
}
