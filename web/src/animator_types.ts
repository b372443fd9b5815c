/** What an Animator takes and gives. Times are in seconds, and angles in radians. */
import type { PlayMode } from './asset.js';

export interface AnimatorOptions {
  /** Characters to start with, numbered from 0. The default is 1. */
  count?: number;
  /** By default as many as the asset's project has, or else 2. */
  layers?: number;
  /** Clips that one layer can blend at once. By default the project's, or else 3. */
  slots?: number;
  /** Leaves out the layers and state machines of the asset's project. */
  ignoreGraph?: boolean;
}

/** One character, a list of them, or everyone. */
export type Characters = number | ArrayLike<number> | 'all';

/** One value for all of some characters, or one for each. */
export type ForEach<T> = T | ArrayLike<T>;

/** By its number, or by its name in the asset's project. */
export type Layer = number | string;

export interface FadeOptions {
  /** The default is 0, the lowest. */
  layer?: Layer;
  /** The default is 0.1, and 0 is a cut. */
  fade?: number;
}

export interface PlayOptions extends FadeOptions {
  mode?: PlayMode;
  /** Negative plays backwards. */
  speed?: number;
  /** Where in the clip to start. */
  start?: number;
  /** Plays to its end, and then fades the layer out. */
  once?: boolean;
  /** Starts in step with the clip that it replaces. */
  keepPhase?: boolean;
  /** Cuts, and eases the jump away in place of a cross-fade. */
  inertial?: boolean;
}

/** Lists of joints' names. */
export interface MaskOptions {
  /** Each of these, and all below it. */
  subtrees?: readonly string[];
  /** Each of these alone. */
  joints?: readonly string[];
  /** Subtrees to leave out. */
  exclude?: readonly string[];
  /** Levels over which each subtree fades in. */
  feather?: number;
}

export interface LayerOptions {
  /** From `addMask`. The default is the whole body. */
  mask?: number;
  blend?: 'override' | 'additive' | 'mesh-space';
}

export interface LayerStatus {
  /** What it was last told to play, or a blend space's heaviest. */
  clip: string | null;
  /** Of its state machine, counted in the project's order. */
  state: number | null;
  time: number;
  /** The time, from 0 to 1. */
  progress: number;
  /** How much of the layer shows, fades included. */
  weight: number;
  fading: boolean;
  finished: boolean;
}

export type EventKind = 'named' | 'loop' | 'end' | 'state' | 'lost' | 'open' | 'close' | 'footfall';

export interface ListenOptions {
  /** By default all but footfalls. */
  kinds?: readonly EventKind[];
  /** If there are any, only the events and states with these names are kept. */
  names?: readonly string[];
  /** For events that have not been taken. The default is 2. A full queue reports 'lost'. */
  roomPerCharacter?: number;
}

export interface AnimatorEvent {
  kind: EventKind;
  /** Of a named event, a window or a state. */
  name: string;
  /** -1 for 'lost'. */
  character: number;
  layer: number;
  clip: string | null;
  /** How long ago it happened. */
  age: number;
  /** A window's, or a footfall's leg. */
  value: number;
}

export interface Placement {
  x: number;
  y: number;
  z: number;
  /** About +Y: 0 faces +Z, and a quarter turn +X. */
  heading: number;
  /** Above 0. */
  scale: number;
}

export interface Steering {
  /** To turn to. */
  heading: number;
  /** In radians a second. By default it turns at once. */
  turnRate?: number;
  /** In metres a second, straight ahead. By default it goes as far as its clips' root motion does. */
  speed?: number;
}

/** A height map. */
export interface Ground {
  /** Rows along +Z, each of `columns` heights along +X. */
  heights: ArrayLike<number>;
  columns: number;
  spacing: number;
  /** Of the first height. */
  x?: number;
  z?: number;
}
