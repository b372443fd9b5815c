import './globals.js';

export { Crowd } from './crowd.js';
export type * from './crowd_types.js';
export { Gpu } from './gpu.js';
