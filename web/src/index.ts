export { Animator } from './animator.js';
export type * from './animator_types.js';
export { type Asset, type Clip, type Joint, type PlayMode } from './asset.js';
export { TroupeError, type ErrorCode } from './error.js';
export { bake, loadAsset, type LoadOptions, type Source } from './load.js';
export type { Level, Material, MaterialMap, Mesh, Model, Texture } from './model.js';
export { Poses, type PosesOptions } from './poses.js';
export { SpritePlayer, type SpriteCorner, type SpritePlayOptions } from './sprite_player.js';
