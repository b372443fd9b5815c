import { Animator } from './animator.js';
import type { Characters } from './animator_types.js';
import { toRange } from './characters.js';
import { expect, Resource } from './resource.js';
import { Block } from './wasm/block.js';
import { pointer } from './wasm/layout.js';
import { c, heap } from './wasm/runtime.js';
import { TRP, trp_batch_desc, trp_range_desc } from './wasm/structs.js';

export interface PosesOptions {
  /** 'palette' gives `asset.paletteSize` matrices for skinning, and is the default. 'model' gives one for each joint. */
  matrices?: 'palette' | 'model';
  /** The same bits as Troupe's exact mode gives on any other machine, for lockstep games and replays. */
  exact?: boolean;
}

/** Works out an animator's poses, and shows them as typed arrays with no copy. */
export class Poses extends Resource {
  /** For each character. */
  readonly matrixCount: number;
  readonly #block = new Block();
  #count = 0;

  constructor(
    readonly animator: Animator,
    { matrices, exact }: PosesOptions = {},
  ) {
    expect(animator, Animator, 'an animator');
    const desc = { matrices, kernel: exact ? TRP.KERNEL_EXACT : 0 };
    const batch = heap.result(pointer, (result, err) =>
      c.trp_batch_create(animator.asset.pointer, heap.put(trp_batch_desc, desc), result, err),
    );
    super('set of poses', batch, c.trp_batch_destroy, animator);
    this.matrixCount = matrices === 'model' ? animator.asset.joints.length : animator.asset.paletteSize;
  }

  override dispose(): void {
    super.dispose();
    this.#block.free();
  }

  /** Poses these characters as they are now. */
  update(who: Characters = 'all'): this {
    const [batch, animator] = [this.pointer, this.animator.pointer];
    this.#count = 0; // a failed update leaves nothing to read
    this.#count = heap.scope(() => {
      const { list, count } = toRange(animator, who);
      const matrixBytes = 48 * this.matrixCount * count;
      const matrices = this.#block.reserve(matrixBytes + 4 * this.animator.asset.morphs.length * count + 4);
      const range = { characters: list, count, matrices, morph_weights: matrices + matrixBytes };
      heap.call((err) => c.trp_batch_evaluate(batch, animator, heap.put(trp_range_desc, range), err));
      return count;
    });
    return this;
  }

  /**
   * Each character's in turn, as three rows of four numbers, with the translation last in each row. This is a view
   * into WebAssembly's memory, so ask for it each time: one that is kept becomes empty when that memory grows, and
   * must not be used after the next `update` or `dispose`.
   */
  get matrices(): Float32Array<ArrayBuffer> {
    this.checkAlive();
    return this.#block.floats(12 * this.matrixCount * this.#count);
  }

  /** A view of the same kind, with a weight for each of `asset.morphs`. */
  get morphWeights(): Float32Array<ArrayBuffer> {
    return this.#block.floats(this.animator.asset.morphs.length * this.#count, this.matrices.length);
  }
}
