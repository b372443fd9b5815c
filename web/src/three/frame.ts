import type { Animator } from '../animator.js';
import { TroupeError } from '../error.js';
import { Resource } from '../resource.js';
import { Block } from '../wasm/block.js';
import { array, f32, pointer, u32 } from '../wasm/layout.js';
import { c, heap } from '../wasm/runtime.js';
import { trp_range_desc, web_cull_desc } from '../wasm/structs.js';
import { FloatTexture, padToRows, TEXTURE_WIDTH } from './float_texture.js';
import type { View } from './view.js';

/** C's part of a crowd's frame: it culls the characters, and poses the rest straight into a texture's data. */
export class Frame extends Resource {
  readonly #animator: Animator;
  readonly #levelCount: number;
  readonly #radius: number;
  readonly #characters = new Block();
  readonly #poses = new Block();
  #floats = 0;
  readonly texture = new FloatTexture(() => this.#poses.floats(this.#floats));
  /** As troupeLayout. */
  readonly layout = new Int32Array(4);

  constructor(animator: Animator, levelCount: number, onDispose: () => void) {
    const asset = animator.asset.pointer;
    const radius = heap.result(f32, (result, err) => c.web_reach(asset, result, err));
    const batch = heap.result(pointer, (result, err) => c.trp_batch_create(asset, 0, result, err));
    const destroy = (): void => {
      c.trp_batch_destroy(batch);
      this.#characters.free();
      this.#poses.free();
      this.texture.dispose();
      onDispose();
    };
    super('crowd', batch, destroy, animator);
    [this.#animator, this.#levelCount, this.#radius] = [animator, levelCount, radius];
  }

  /** Gives two counts for each level: the characters in view, and then those that only cast shadows. */
  cull({ frustums, depth, pixelsPerMetre }: View, maxErrorPixels: number): number[] {
    this.checkAlive();
    const animator = this.#animator;
    return heap.result(array(u32, 2 * this.#levelCount), (counts, err) => {
      const desc = heap.put(web_cull_desc, {
        frustum_count: frustums.length / 24,
        frustums: heap.put(array(f32, frustums.length), frustums),
        depth: heap.put(array(f32, 4), depth),
        hidden_error_m: maxErrorPixels / pixelsPerMetre,
        radius_m: this.#radius,
        characters: this.#characters.reserve(2 * u32.size * animator.count),
        group_counts: counts,
      });
      return c.web_cull(animator.asset.pointer, animator.pointer, desc, err);
    });
  }

  /** Poses all the `count` characters that were left. */
  pose(count: number, maxTextureSize: number): void {
    const { paletteSize, morphs } = this.#animator.asset;
    const placementsAt = 12 * paletteSize * count;
    const morphsAt = placementsAt + 16 * count;
    const floats = morphsAt + morphs.length * count;
    const most = 4 * TEXTURE_WIDTH * maxTextureSize;
    if (floats > most) {
      const limit = Math.floor((count * most) / floats);
      throw new TroupeError('limit', `${count} characters are in view, and this device's textures hold ${limit}`);
    }
    if (floats >= this.#floats) {
      const roomy = Math.min(padToRows(1.25 * floats), most);
      this.#poses.reserve(4 * roomy);
      this.#floats = roomy;
    }
    const [animator, characters, matrices] = [this.#animator.pointer, this.#characters.pointer, this.#poses.pointer];
    const range = { count, characters, matrices, morph_weights: matrices + 4 * morphsAt };
    heap.call((err) => c.trp_batch_evaluate(this.pointer, animator, heap.put(trp_range_desc, range), err));
    heap.call((err) => c.web_write_placements(animator, characters, count, matrices + 4 * placementsAt, err));
    this.layout.set([3 * paletteSize, placementsAt / 4, morphsAt, morphs.length]);
    this.texture.update(floats);
  }
}
