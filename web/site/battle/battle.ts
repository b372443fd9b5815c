/** The game that `make run` shows, whose C is in the page's own module. */
import { Animator, loadAsset, type LoadOptions } from 'troupe';
import { Asset } from 'troupe-inside/asset.js';
import { f32, f64, pointer, struct, u32 } from 'troupe-inside/wasm/layout.js';
import type { Pointer, Status } from 'troupe-inside/wasm/module.js';
import { c, heap, startRuntime, type Runtime } from 'troupe-inside/wasm/runtime.js';
import { trp_ground_desc } from 'troupe-inside/wasm/structs.js';

// prettier-ignore
interface Exports extends Runtime {
  web_battle_open(body: Pointer, crest: Pointer, banner: Pointer, count: number, battle: Pointer, err: Pointer): Status;
  web_battle_step(battle: Pointer, seconds: number, err: Pointer): Status;
  web_battle_close(battle: Pointer): void;
}

// prettier-ignore
const web_battle = struct({
  asset: pointer, animator: pointer, ground: pointer, mesh_count: u32, height_m: f32, side_m: f32, footsteps: f64,
  hits: f64,
});

type Tint = [number, number, number];
const TINTS: Tint[] = [
  [1, 0.3, 0.2],
  [0.25, 0.5, 1],
];

export type Gear = [body: Asset, crest: Asset, banner: Asset];

export async function loadGear(onProgress?: LoadOptions['onProgress']): Promise<Gear> {
  void startRuntime(new URL('battle.wasm', document.baseURI), onProgress).catch(() => undefined); // loading reports it
  return Promise.all([
    loadAsset('mannequin.troupe', { onProgress }),
    loadAsset('crest.troupe'),
    loadAsset('banner.troupe'),
  ]);
}

export class Battle {
  readonly animator: Animator;
  /** Of a soldier, and of the square that they fill from the origin along +X and +Z. */
  readonly height: number;
  readonly side: number;
  readonly ground: { columns: number; spacing: number; start: number; heights: Float32Array };
  readonly #pointer: Pointer;
  readonly #meshCount: number;

  constructor([body, crest, banner]: Gear, count: number) {
    this.#pointer = heap.result(pointer, (result, err) =>
      (c as Exports).web_battle_open(body.pointer, crest.pointer, banner.pointer, count, result, err),
    );
    const made = heap.read(web_battle, this.#pointer);
    const { columns, rows, spacing_m, x, heights } = heap.read(trp_ground_desc, made.ground);
    this.animator = new Animator(new Asset(made.asset), {}, made.animator);
    [this.height, this.side, this.#meshCount] = [made.height_m, made.side_m, made.mesh_count];
    const copy = new Float32Array(heap.copy(heights, f32.size * columns * rows));
    this.ground = { columns, spacing: spacing_m, start: x, heights: copy };
  }

  /** Since it began. */
  get events(): { footsteps: number; hits: number } {
    return heap.read(web_battle, this.#pointer);
  }

  step(seconds: number): void {
    heap.call((err) => (c as Exports).web_battle_step(this.#pointer, seconds, err));
  }

  /** Gives each soldier its army's colour, and the mesh of the other army's gear to hide. */
  dress(each: (soldier: number, tint: Tint, hiddenMesh: number) => void): void {
    for (let soldier = 0, count = this.animator.count; soldier < count; soldier++)
      each(soldier, TINTS[soldier % 2] as Tint, this.#meshCount - 1 - (soldier % 2));
  }

  /** With its crowd. */
  dispose(): void {
    this.animator.asset.dispose();
    (c as Exports).web_battle_close(this.#pointer);
  }
}
