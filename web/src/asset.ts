import { TroupeError } from './error.js';
import { readModel, type Model } from './model.js';
import { Resource } from './resource.js';
import { NONE, readText, whole, type Type } from './wasm/layout.js';
import type { Pointer } from './wasm/module.js';
import { c, heap } from './wasm/runtime.js';
import * as structs from './wasm/structs.js';

export type PlayMode = 'loop' | 'clamp' | 'ping-pong';

export interface Clip {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  /** What it does at its end, unless `play` says otherwise. */
  readonly mode: PlayMode;
}

export interface Joint {
  readonly name: string;
  /** An earlier joint's index, or -1 for a root. */
  readonly parent: number;
  readonly kind: 'node' | 'bone' | 'camera' | 'light' | 'target' | 'helper';
}

/** All that one kind of character or sprite shares. `loadAsset` makes one. Units are metres and seconds, and Y is up. */
export class Asset extends Resource {
  /** Such as "glTF 2.0". */
  readonly format: string;
  /** What the import dropped or guessed. */
  readonly warnings: readonly string[];
  readonly clips: readonly Clip[];
  readonly joints: readonly Joint[];
  readonly morphs: readonly string[];
  /** Matrices in one character's skinning palette. */
  readonly paletteSize: number;
  /** The box around the rest pose. */
  readonly bounds: { readonly min: readonly number[]; readonly max: readonly number[] };
  /** A sprite's pictures; a model has none. The sizes are in pixels, before trimming. */
  readonly frames: readonly { name: string; width: number; height: number; texture: number }[];
  readonly #found = new Map<string, number>();

  /** @internal */
  constructor(asset: Pointer) {
    super('asset', asset, c.trp_asset_destroy);
    const list = <T>(count: number, type: Type<T, never>, get: (asset: Pointer, index: number) => Pointer): T[] =>
      Array.from({ length: count }, (_, i) => heap.read(type, get(asset, i)));
    const info = heap.read(structs.trp_asset_info, c.trp_asset_get_info(asset));
    this.format = info.source_format;
    this.paletteSize = info.palette_count;
    this.bounds = { min: info.rest_min, max: info.rest_max };
    this.warnings = Array.from({ length: info.warning_count }, (_, i) =>
      readText(heap.view, c.trp_asset_warning(asset, i)),
    );
    this.morphs = list(info.morph_count, structs.trp_morph, c.trp_asset_morph).map(({ name }) => name);
    this.joints = list(info.joint_count, structs.trp_joint, c.trp_asset_joint).map(({ name, parent, kind }) => ({
      name,
      parent: parent === NONE ? -1 : parent,
      kind,
    }));
    this.frames = list(info.sprite_frame_count, structs.trp_sprite_frame, c.trp_asset_sprite_frame).map((frame) => ({
      name: frame.name,
      width: frame.full_width,
      height: frame.full_height,
      texture: frame.texture,
    }));
    this.clips = this.frames.length
      ? list(info.sprite_clip_count, structs.trp_sprite_clip, c.trp_asset_sprite_clip).map((clip) => ({
          name: clip.name,
          duration: Number(clip.duration) / structs.TRP.TICKS_PER_SECOND,
          mode: clip.mode,
        }))
      : list(info.clip_count, structs.trp_clip_info, c.trp_asset_clip).map(({ name, duration_s, mode }) => ({
          name,
          duration: duration_s,
          mode,
        }));
    // C knows these by their places, so sorting one in place would mix up their names.
    for (const each of [this.clips, this.joints, this.morphs, this.frames]) Object.freeze(each);
  }

  /** Copies out the meshes, materials and textures, for a renderer of your own. */
  readModel(): Model {
    return readModel(this.pointer);
  }

  /** A sprite's frame, untrimmed and upright, as RGBA with straight alpha: what `ImageData` takes. */
  readFrame(frame: number): Uint8ClampedArray<ArrayBuffer> {
    const { width = 0, height = 0 } = this.frames[frame] ?? {};
    const size = width * height * 4;
    return heap.scope(() => {
      const pixels = heap.temporary(size);
      heap.call((err) => c.trp_sprite_frame_pixels(this.pointer, whole(frame), pixels, size, err));
      return new Uint8ClampedArray(heap.copy(pixels, size));
    });
  }

  /** Marks a moment of a clip, which animators then report. It comes before the first animator is made. */
  addEvent(clip: string | number, name: string, time: number): void {
    if (this.isInUse) throw new TroupeError('argument', 'add events before making an animator from the asset');
    heap.call((err) => c.trp_asset_add_event(this.pointer, this.find('clip', clip), heap.putText(name), time, err));
  }

  /** The index that a name stands for. An index stands for itself. */
  find(kind: 'clip' | 'joint' | 'layer' | 'mesh', name: string | number): number {
    const asset = this.pointer;
    if (typeof name !== 'string') return whole(name);
    let index = this.#found.get(kind + name);
    if (index === undefined) {
      const find = kind === 'clip' && this.frames.length ? c.trp_asset_find_sprite_clip : c[`trp_asset_find_${kind}`];
      index = heap.scope(() => find(asset, heap.putText(name))) >>> 0;
      if (index === NONE) throw new TroupeError('not-found', `the asset has no ${kind} named '${name}'`);
      this.#found.set(kind + name, index);
    }
    return index;
  }
}
