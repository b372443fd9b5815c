import { TroupeError } from './error.js';
import type { Pointer } from './wasm/module.js';

/** A class, whose constructor may be private. */
interface Kind {
  [Symbol.hasInstance](value: unknown): boolean;
}

/** C cannot tell one kind of pointer from another, and would read whatever lay there. */
export function expect(value: unknown, kind: Kind, wanted: string): void {
  if (!(value instanceof kind && value instanceof Resource)) throw new TroupeError('argument', `give ${wanted}`);
  value.checkAlive();
}

/** Something of C's, which JavaScript's garbage collector cannot free. */
export class Resource {
  readonly #kind: string;
  #pointer: Pointer;
  readonly #destroy: (pointer: Pointer) => void;
  readonly #owners: Resource[];
  readonly #dependents = new Set<Resource>();

  /** @internal */
  constructor(kind: string, pointer: Pointer, destroy: (pointer: Pointer) => void, ...owners: Resource[]) {
    this.#kind = kind;
    this.#pointer = pointer;
    this.#destroy = destroy;
    this.#owners = owners;
    for (const owner of owners) owner.#dependents.add(this);
  }

  /** @internal */
  get pointer(): Pointer {
    this.checkAlive();
    return this.#pointer;
  }

  /** @internal */
  checkAlive(): void {
    if (!this.#pointer) throw new TroupeError('argument', `the ${this.#kind} has been disposed`);
  }

  /** @internal */
  get isInUse(): boolean {
    return this.#dependents.size > 0;
  }

  /** Frees it, and all that was made from it. Any call but this one throws afterwards. */
  dispose(): void {
    const pointer = this.#pointer;
    if (!pointer) return;
    for (const dependent of this.#dependents) dependent.dispose();
    for (const owner of this.#owners) owner.#dependents.delete(this);
    this.#pointer = 0;
    this.#destroy(pointer);
  }
}
