import type * as types from './animator_types.js';
import { Asset } from './asset.js';
import { putEach, toRange } from './characters.js';
import { TroupeError } from './error.js';
import { expect, Resource } from './resource.js';
import { array, f32, NONE, pointer, u32, whole } from './wasm/layout.js';
import type { Pointer, Status } from './wasm/module.js';
import { c, heap, ticks } from './wasm/runtime.js';
import * as structs from './wasm/structs.js';
import { TRP } from './wasm/structs.js';

const FADE = 0.1;

/** Plays clips on the characters of one asset, on one clock. One that nobody touches costs no time. */
export class Animator extends Resource {
  #heights: Pointer = 0;
  #isListening = false;

  constructor(
    readonly asset: Asset,
    { count = 1, layers, slots, ignoreGraph }: types.AnimatorOptions = {},
    /** @internal One that C has made, which this then owns. */
    made?: Pointer,
  ) {
    expect(asset, Asset, 'an asset, from `await loadAsset()`');
    const flags = ignoreGraph ? TRP.ANIMATOR_NO_GRAPH : 0;
    const desc = { character_count: count, layer_count: layers, slots_per_layer: slots, flags };
    const animator =
      made ??
      heap.result(pointer, (result, err) =>
        c.trp_animator_create(asset.pointer, heap.put(structs.trp_animator_desc, desc), result, err),
      );
    super('animator', animator, c.trp_animator_destroy, asset);
  }

  override dispose(): void {
    super.dispose();
    heap.free(this.#heights);
    this.#heights = 0;
  }

  /** One more than the highest character. */
  get count(): number {
    return c.trp_animator_count(this.pointer);
  }

  /** Gives a new character, which may have the number of one that was removed. */
  add(): number {
    return heap.result(u32, (result, err) => c.trp_animator_add(this.pointer, result, err));
  }

  remove(character: number): void {
    heap.call((err) => c.trp_animator_remove(this.pointer, whole(character), err));
  }

  /** An inactive character is not drawn, and its clock waits. */
  setActive(character: number, active: boolean): void {
    heap.call((err) => c.trp_animator_set_active(this.pointer, whole(character), active, err));
  }

  /** Moves the clock on. The cost grows with what falls due, and not with the characters. */
  advance(seconds: number): void {
    heap.call((err) => c.trp_animator_advance(this.pointer, ticks(seconds), err));
  }

  /** Fades a layer from whatever it shows to a clip, given by its name or its index. */
  play(character: number, clip: string | number, options: types.PlayOptions = {}): void {
    const index = this.asset.find('clip', clip);
    const desc = {
      clip: index,
      layer: this.asset.find('layer', options.layer ?? 0),
      mode: options.mode ?? this.asset.clips[index]?.mode,
      flags:
        (options.fade === 0 ? TRP.PLAY_CUT : 0) |
        (options.once ? TRP.PLAY_ONCE : 0) |
        (options.keepPhase ? TRP.PLAY_KEEP_PHASE : 0) |
        (options.inertial ? TRP.PLAY_INERTIAL : 0),
      speed: options.speed,
      fade_s: options.fade,
      start_s: options.start,
    };
    heap.call((err) => c.trp_animator_play(this.pointer, whole(character), heap.put(structs.trp_play_desc, desc), err));
    if (options.speed === 0) this.setSpeed(character, 0, options); // to C, 0 is the default of 1
  }

  /** Fades out all that a layer plays. */
  stop(character: number, { layer, fade = FADE }: types.FadeOptions = {}): void {
    heap.call((err) => c.trp_animator_stop(...this.#layer(character, layer), fade, err));
  }

  seek(character: number, time: number, { layer }: { layer?: types.Layer } = {}): void {
    heap.call((err) => c.trp_animator_seek(...this.#layer(character, layer), time, err));
  }

  /** 0 pauses. */
  setSpeed(character: number, speed: number, { layer }: { layer?: types.Layer } = {}): void {
    heap.call((err) => c.trp_animator_set_speed(...this.#layer(character, layer), speed, err));
  }

  /** Takes a layer's weight, which starts at 1, to a value from 0 to 1. */
  setWeight(character: number, weight: number, { layer, fade = FADE }: types.FadeOptions = {}): void {
    heap.call((err) => c.trp_animator_set_weight(...this.#layer(character, layer), weight, fade, err));
  }

  /** Makes a set of joints for `setLayer`. Any number of characters may share it. */
  addMask({ subtrees = [], joints = [], exclude = [], feather }: types.MaskOptions): number {
    return heap.result(u32, (result, err) => {
      const desc = heap.put(structs.trp_mask_desc, {
        subtrees: heap.putTexts(subtrees),
        subtree_count: subtrees.length,
        joints: heap.putTexts(joints),
        joint_count: joints.length,
        excluded_subtrees: heap.putTexts(exclude),
        excluded_subtree_count: exclude.length,
        feather,
      });
      return c.trp_animator_add_mask(this.pointer, desc, result, err);
    });
  }

  /** Says how a layer is laid over those below it. This is a cut, so set a layer up while it shows nothing. */
  setLayer(character: number, layer: types.Layer, { mask, blend }: types.LayerOptions): void {
    const desc = { layer: this.asset.find('layer', layer), mask, blend };
    heap.call((err) =>
      c.trp_animator_set_layer(this.pointer, whole(character), heap.put(structs.trp_layer_desc, desc), err),
    );
  }

  getLayer(character: number, layer?: types.Layer): types.LayerStatus {
    const status = heap.result(structs.trp_layer_status, (result, err) => {
      structs.trp_layer_status.write(heap.view, result, {});
      return c.trp_animator_get_layer(...this.#layer(character, layer), result, err);
    });
    return {
      clip: this.asset.clips[status.clip]?.name ?? null,
      state: status.state === NONE ? null : status.state,
      time: status.time_s,
      progress: status.progress,
      weight: status.weight,
      fading: status.fading !== 0,
      finished: status.finished !== 0,
    };
  }

  /** Sends the state machine that a layer runs to a state. */
  setState(character: number, state: string, { layer, fade = FADE }: types.FadeOptions = {}): void {
    heap.call((err) => c.trp_animator_set_state(...this.#layer(character, layer), heap.putText(state), fade, err));
  }

  /** Sets a parameter of the project's state machines and blend spaces. `true` pulls a trigger. */
  setParameter(who: types.Characters, name: string, values: types.ForEach<number | boolean>): void {
    this.#forMany(who, (range, count, err) => {
      const floats = putEach(f32, count, values, Number);
      return c.trp_animator_set_parameters(this.pointer, range, this.#parameter(name), floats, err);
    });
  }

  getParameter(character: number, name: string): number {
    return heap.result(f32, (result, err) =>
      c.trp_animator_get_parameters(this.pointer, this.#one(character), this.#parameter(name), result, err),
    );
  }

  /** Starts to keep every character's events in one queue, afresh if it does already. */
  listen({ kinds = [], names = [], roomPerCharacter }: types.ListenOptions = {}): void {
    heap.call((err) => {
      const desc = heap.put(structs.trp_listen_desc, {
        kinds: kinds.reduce((bits, kind) => bits | (1 << structs.eventKind.indexOf(kind)), 0),
        names: heap.putTexts(names),
        name_count: names.length,
        room_per_character: roomPerCharacter,
      });
      return c.trp_animator_listen(this.pointer, desc, err);
    });
    this.#isListening = true;
  }

  /** Takes that queue's events, oldest first. */
  *events(): Generator<types.AnimatorEvent, void> {
    if (!this.#isListening) throw new TroupeError('argument', 'call listen() before events()');
    for (let at; (at = c.trp_animator_next_event(this.pointer));) {
      const { kind, name, character, layer, clip, age, value } = heap.read(structs.trp_event, at);
      yield {
        kind,
        name,
        character: character === NONE ? -1 : character,
        layer,
        clip: this.asset.clips[clip]?.name ?? null,
        age: Number(age) / TRP.TICKS_PER_SECOND,
        value,
      };
    }
  }

  /** Puts characters somewhere at once. What is left out is 0, and the scale 1. */
  place(who: types.Characters, placements: types.ForEach<Partial<types.Placement>>): void {
    this.#forMany(who, (range, count, err) => {
      const items = putEach(structs.trp_placement, count, placements, ({ x = 0, y = 0, z = 0, heading, scale }) => ({
        position: [x, y, z],
        heading,
        scale,
      }));
      return c.trp_animator_place(this.pointer, range, items, err);
    });
  }

  /** Sets characters moving. They go on by themselves, at no cost. */
  steer(who: types.Characters, steerings: types.ForEach<types.Steering>): void {
    this.#forMany(who, (range, count, err) => {
      const items = putEach(structs.trp_steering, count, steerings, ({ heading, turnRate, speed }) => ({
        heading,
        turn_rate: turnRate,
        drive: speed === undefined ? ('root-motion' as const) : ('velocity' as const),
        velocity_z: speed,
      }));
      return c.trp_animator_steer(this.pointer, range, items, err);
    });
  }

  getPlacement(character: number): types.Placement {
    const { position, heading, scale } = heap.result(structs.trp_placement, (result, err) =>
      c.trp_animator_get_placements(this.pointer, this.#one(character), result, err),
    );
    const [x = 0, y = 0, z = 0] = position;
    return { x, y, z, heading, scale };
  }

  /** Every character that has been placed or steered stands on a copy of this ground. Null takes it away. */
  setGround(ground: types.Ground | null): void {
    const { heights = [], columns = 0, spacing, x, z } = ground ?? {};
    if (ground && heights.length % columns !== 0)
      throw new TroupeError('argument', `${heights.length} heights do not fill rows of ${columns} columns`);
    let block = heap.allocate(f32.size * heights.length);
    try {
      array(f32, heights.length).write(heap.view, block, heights);
      const desc = { columns, rows: heights.length / columns, spacing_m: spacing, x, z, heights: block };
      heap.call((err) =>
        c.trp_animator_set_ground(this.pointer, ground ? heap.put(structs.trp_ground_desc, desc) : 0, err),
      );
      [block, this.#heights] = [this.#heights, block];
    } finally {
      heap.free(block);
    }
  }

  #layer(character: number, layer: types.Layer = 0): [Pointer, number, number] {
    return [this.pointer, whole(character), this.asset.find('layer', layer)];
  }

  #parameter(name: string): number {
    const index = c.trp_animator_find_parameter(this.pointer, heap.putText(name)) >>> 0;
    if (index === NONE) throw new TroupeError('not-found', `the animator has no parameter named '${name}'`);
    return index;
  }

  /** Never a list or 'all', for which C would write past the room for one result. */
  #one(character: number): Pointer {
    return heap.put(structs.trp_characters, toRange(this.pointer, whole(character)));
  }

  #forMany(who: types.Characters, work: (range: Pointer, count: number, err: Pointer) => Status): void {
    heap.call((err) => {
      const range = toRange(this.pointer, who);
      return work(heap.put(structs.trp_characters, range), range.count, err);
    });
  }
}
