import { Asset, type PlayMode } from './asset.js';
import { expect, Resource } from './resource.js';
import { array } from './wasm/layout.js';
import { c, heap, ticks } from './wasm/runtime.js';
import { TRP, trp_sprite_corner, trp_sprite_play_desc, trp_sprite_player } from './wasm/structs.js';

export interface SpritePlayOptions {
  /** By default the clip's own. */
  mode?: PlayMode;
  /** Passes before it ends. */
  repeat?: number;
  speed?: number;
  /** Seconds to skip. */
  start?: number;
  reverse?: boolean;
}

/** In pixels from the frame's pivot, with y down; and the place in the frame's texture. */
export interface SpriteCorner {
  x: number;
  y: number;
  u: number;
  v: number;
}

const quad = array(trp_sprite_corner, 4);

/** Plays a sprite's clips for one object, and says which frame to draw. */
export class SpritePlayer extends Resource {
  #now = 0n;
  #hasClip = false;

  constructor(readonly asset: Asset) {
    expect(asset, Asset, 'an asset, from `await loadAsset()`');
    super('sprite player', heap.allocate(trp_sprite_player.size), (player) => heap.free(player), asset);
  }

  play(clip: string | number, { mode, repeat, speed, start, reverse }: SpritePlayOptions = {}): void {
    const flags = (mode ? TRP.SPRITE_SET_MODE : 0) | (reverse ? TRP.SPRITE_REVERSE : 0);
    const desc = { clip: this.asset.find('clip', clip), flags, mode, repeat_count: repeat, speed, start_s: start };
    heap.call((err) =>
      c.trp_sprite_play(this.asset.pointer, this.pointer, heap.put(trp_sprite_play_desc, desc), this.#now, err),
    );
    this.#hasClip = true;
    if (speed === 0) this.setSpeed(0); // to C, 0 is the default of 1
  }

  /** 0 pauses. */
  setSpeed(speed: number): void {
    heap.call((err) => c.trp_sprite_set_speed(this.pointer, speed, this.#now, err));
  }

  /** Moves its clock on, and says what happened meanwhile. */
  advance(seconds: number): { changed: boolean; looped: boolean; ended: boolean } {
    const player = this.pointer;
    this.#now += ticks(seconds);
    if (this.#hasClip) c.trp_sprite_advance(this.asset.pointer, player, 1, this.#now);
    const { events } = heap.read(trp_sprite_player, player);
    return {
      changed: (events & TRP.SPRITE_EVENT_FRAME) !== 0,
      looped: (events & TRP.SPRITE_EVENT_LOOP) !== 0,
      ended: (events & TRP.SPRITE_EVENT_END) !== 0,
    };
  }

  /** An index into `asset.frames`. */
  get frame(): number {
    return heap.read(trp_sprite_player, this.pointer).frame;
  }

  /** The frame's corners, clockwise from the top left, with trimming and rotation undone. */
  quad({ flipX = false, flipY = false } = {}): SpriteCorner[] {
    const frame = c.trp_asset_sprite_frame(this.asset.pointer, this.frame);
    return heap.result(quad, (corners) => {
      if (frame) c.trp_sprite_frame_quad(frame, (flipX ? TRP.FLIP_X : 0) | (flipY ? TRP.FLIP_Y : 0), corners);
      return 0;
    });
  }
}
