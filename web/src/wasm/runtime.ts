/** The runtime's module. The build exports each function that is declared here, and the C headers describe them. */
import type { Progress } from '../download.js';
import { TroupeError } from '../error.js';
import { instantiate, type Pointer, type Status } from './module.js';
import { Heap } from './heap.js';

type Err = Pointer;
type Asset = Pointer;
type Animator = Pointer;
/** C takes a trp_characters by value, which WebAssembly passes as the address of a copy. */
type Characters = Pointer;

// prettier-ignore
export interface Runtime {
  trp_ticks_from_seconds(seconds: number): bigint;

  trp_asset_load_memory(bytes: Pointer, size: number, desc: Pointer, asset: Pointer, err: Err): Status;
  trp_asset_destroy(asset: Asset): void;
  trp_asset_get_info(asset: Asset): Pointer;
  trp_asset_warning(asset: Asset, index: number): Pointer;
  trp_asset_joint(asset: Asset, index: number): Pointer;
  trp_asset_clip(asset: Asset, index: number): Pointer;
  trp_asset_morph(asset: Asset, index: number): Pointer;
  trp_asset_mesh(asset: Asset, index: number): Pointer;
  trp_asset_level(asset: Asset, level: number): Pointer;
  trp_asset_level_part(asset: Asset, level: number, part: number, sourceMesh: Pointer): Pointer;
  trp_asset_material(asset: Asset, index: number): Pointer;
  trp_asset_texture(asset: Asset, index: number): Pointer;
  trp_texture_mean(texture: Pointer, mean: Pointer): void;
  trp_asset_sprite_frame(asset: Asset, index: number): Pointer;
  trp_asset_sprite_clip(asset: Asset, index: number): Pointer;
  trp_asset_find_joint(asset: Asset, name: Pointer): number;
  trp_asset_find_clip(asset: Asset, name: Pointer): number;
  trp_asset_find_layer(asset: Asset, name: Pointer): number;
  trp_asset_find_mesh(asset: Asset, name: Pointer): number;
  trp_asset_find_sprite_clip(asset: Asset, name: Pointer): number;
  trp_asset_add_event(asset: Asset, clip: number, name: Pointer, time: number, err: Err): Status;

  trp_animator_create(asset: Asset, desc: Pointer, animator: Pointer, err: Err): Status;
  trp_animator_destroy(animator: Animator): void;
  trp_animator_count(animator: Animator): number;
  trp_animator_add(animator: Animator, character: Pointer, err: Err): Status;
  trp_animator_remove(animator: Animator, character: number, err: Err): Status;
  trp_animator_set_active(animator: Animator, character: number, active: boolean, err: Err): Status;
  trp_animator_advance(animator: Animator, step: bigint, err: Err): Status;
  trp_animator_play(animator: Animator, character: number, desc: Pointer, err: Err): Status;
  trp_animator_stop(animator: Animator, character: number, layer: number, fade: number, err: Err): Status;
  trp_animator_seek(animator: Animator, character: number, layer: number, time: number, err: Err): Status;
  trp_animator_set_speed(animator: Animator, character: number, layer: number, speed: number, err: Err): Status;
  trp_animator_set_weight(animator: Animator, character: number, layer: number, weight: number, fade: number, err: Err): Status;
  trp_animator_get_layer(animator: Animator, character: number, layer: number, status: Pointer, err: Err): Status;
  trp_animator_set_layer(animator: Animator, character: number, desc: Pointer, err: Err): Status;
  trp_animator_add_mask(animator: Animator, desc: Pointer, mask: Pointer, err: Err): Status;
  trp_animator_set_state(animator: Animator, character: number, layer: number, state: Pointer, fade: number, err: Err): Status;
  trp_animator_find_parameter(animator: Animator, name: Pointer): number;
  trp_animator_set_parameters(animator: Animator, who: Characters, parameter: number, values: Pointer, err: Err): Status;
  trp_animator_get_parameters(animator: Animator, who: Characters, parameter: number, values: Pointer, err: Err): Status;
  trp_animator_listen(animator: Animator, desc: Pointer, err: Err): Status;
  trp_animator_next_event(animator: Animator): Pointer;
  trp_animator_place(animator: Animator, who: Characters, placements: Pointer, err: Err): Status;
  trp_animator_steer(animator: Animator, who: Characters, steerings: Pointer, err: Err): Status;
  trp_animator_get_placements(animator: Animator, who: Characters, placements: Pointer, err: Err): Status;
  trp_animator_set_ground(animator: Animator, desc: Pointer, err: Err): Status;

  trp_batch_create(asset: Asset, desc: Pointer, batch: Pointer, err: Err): Status;
  trp_batch_destroy(batch: Pointer): void;
  trp_batch_evaluate(batch: Pointer, animator: Animator, range: Pointer, err: Err): Status;

  trp_sprite_play(asset: Asset, player: Pointer, desc: Pointer, now: bigint, err: Err): Status;
  trp_sprite_advance(asset: Asset, players: Pointer, count: number, now: bigint): void;
  trp_sprite_set_speed(player: Pointer, speed: number, now: bigint, err: Err): Status;
  trp_sprite_frame_quad(frame: Pointer, flips: number, corners: Pointer): void;
  trp_sprite_frame_pixels(asset: Asset, frame: number, pixels: Pointer, capacity: number, err: Err): Status;

  trp_gpu_destroy(gpu: Pointer): void;
  trp_gpu_memory_bytes(gpu: Pointer): bigint;
  trp_crowd_create(gpu: Pointer, animator: Animator, desc: Pointer, crowd: Pointer, err: Err): Status;
  trp_crowd_destroy(crowd: Pointer): void;
  trp_crowd_set_tint(crowd: Pointer, character: number, tint: Pointer, err: Err): Status;
  trp_crowd_show_mesh(crowd: Pointer, character: number, mesh: number, shown: boolean, err: Err): Status;
  trp_crowd_draw(crowd: Pointer, desc: Pointer, err: Err): Status;
  trp_crowd_get_stats(crowd: Pointer, stats: Pointer, err: Err): Status;

  web_gpu_create(desc: Pointer, gpu: Pointer, err: Err): Status;
  web_gpu_end_round(gpu: Pointer): void;
  web_reach(asset: Asset, radius: Pointer, err: Err): Status;
  web_cull(asset: Asset, animator: Animator, desc: Pointer, err: Err): Status;
  web_write_placements(animator: Animator, characters: Pointer, count: number, rows: Pointer, err: Err): Status;
}

/** Both are set by `startRuntime`. Everything else needs an asset, and loading one waits for that. */
export let c: Runtime;
export let heap: Heap;

let starting: Promise<void> | undefined;

/** For each trp_gpu, the object whose methods are the functions that the module imports. */
export const backends = new Map<Pointer, object>();

type Methods = Record<string, (...values: number[]) => unknown>;
const toBackend =
  (_: object, name: string) =>
  (gpu: Pointer, ...values: number[]) =>
    (backends.get(gpu) as Methods)[name]?.(...values);

/** The first call may name a module that has more C in it than the package's own. */
export function startRuntime(module = new URL('./troupe.wasm', import.meta.url), onProgress?: Progress): Promise<void> {
  starting ??= instantiate<Runtime>(module, new Proxy({}, { get: toBackend }), onProgress).then(
    (exports) => {
      c = exports;
      heap = new Heap(exports);
    },
    (error: unknown) => {
      starting = undefined; // so that a failed download can be tried again
      throw error;
    },
  );
  return starting;
}

/** A step of a clock. C would make 0 of NaN, and a game would stand still with no sign of why. */
export function ticks(seconds: number): bigint {
  if (!(seconds >= 0 && seconds < Infinity)) throw new TroupeError('argument', `cannot advance by ${seconds} seconds`);
  return c.trp_ticks_from_seconds(seconds);
}
