import { ERROR_CODES, TroupeError } from '../error.js';
import { array, pointer, readText, u32, type Type } from './layout.js';
import type { Module, Pointer, Status } from './module.js';
import { trp_error } from './structs.js';

const SCRATCH_BYTES = 1 << 16;
const MOST_BYTES = 2 ** 31;
const [STATUS_AT, MESSAGE_AT] = [8, 12]; // in a trp_error, whose layout is frozen

const encoder = new TextEncoder();

/** A module's memory: lasting blocks, arguments that last for one call, and C's errors as exceptions. */
export class Heap {
  readonly #module: Module;
  readonly #scratch: Pointer;
  readonly #error: Pointer;
  #scratchUsed = 0;
  readonly #overflow: Pointer[] = [];
  #bytes: Uint8Array<ArrayBuffer>;
  #view: DataView<ArrayBuffer>;

  constructor(module: Module) {
    this.#module = module;
    this.#bytes = new Uint8Array(module.memory.buffer);
    this.#view = new DataView(module.memory.buffer);
    this.#scratch = this.allocate(SCRATCH_BYTES);
    this.#error = this.allocate(trp_error.size);
  }

  /** Memory that grows empties its old views. So never keep these two across anything that may allocate. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#follow();
    return this.#bytes;
  }

  get view(): DataView<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#follow();
    return this.#view;
  }

  #follow(): void {
    this.#bytes = new Uint8Array(this.#module.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** Zeroed. */
  allocate(size: number): Pointer {
    const block = size < MOST_BYTES ? this.#module.malloc(size) : 0;
    if (!block) throw new TroupeError('memory', `out of memory, for ${size} bytes`);
    this.bytes.fill(0, block, block + size);
    return block;
  }

  free(block: Pointer): void {
    this.#module.free(block);
  }

  /** Frees the temporary blocks that `work` makes. */
  scope<T>(work: () => T): T {
    const [used, overflowed] = [this.#scratchUsed, this.#overflow.length];
    try {
      return work();
    } finally {
      this.#scratchUsed = used;
      while (this.#overflow.length > overflowed) this.free(this.#overflow.pop() ?? 0);
    }
  }

  /** A scope for a C function that gives a status. */
  call(work: (err: Pointer) => Status): void {
    if (this.scope(() => work(this.#error)) === 0) return;
    const code = ERROR_CODES[u32.read(this.view, this.#error + STATUS_AT) - 1] ?? 'argument';
    throw new TroupeError(code, readText(this.view, this.#error + MESSAGE_AT));
  }

  /** The same for one that writes its result to an address. */
  result<T>(type: Type<T, never>, work: (result: Pointer, err: Pointer) => Status): T {
    return this.scope(() => {
      const result = this.temporary(type.size);
      this.call((err) => work(result, err));
      return type.read(this.view, result);
    });
  }

  /** Zeroed, and valid to the end of the scope, as are the results of the next four. */
  temporary(size: number): Pointer {
    if (this.#scratchUsed + size > SCRATCH_BYTES) {
      const block = this.allocate(size);
      this.#overflow.push(block);
      return block;
    }
    const block = this.#scratch + this.#scratchUsed;
    this.#scratchUsed += (size + 7) & ~7;
    this.bytes.fill(0, block, block + size);
    return block;
  }

  put<T>(type: Type<unknown, T>, value: NoInfer<T>): Pointer {
    const block = this.temporary(type.size);
    type.write(this.view, block, value);
    return block;
  }

  putBytes(bytes: Uint8Array): Pointer {
    const block = this.temporary(bytes.length + 1); // which ends a string
    this.bytes.set(bytes, block);
    return block;
  }

  putText(text: string): Pointer {
    return this.putBytes(encoder.encode(text));
  }

  putTexts(texts: readonly string[]): Pointer {
    const addresses = texts.map((text) => this.putText(text));
    return this.put(array(pointer, texts.length), addresses);
  }

  read<T>(type: Type<T, never>, at: Pointer): T {
    return type.read(this.view, at);
  }

  /** A copy of some bytes, which JavaScript owns. */
  copy(at: Pointer, size: number): ArrayBuffer {
    return this.bytes.buffer.slice(at, at + size);
  }
}
