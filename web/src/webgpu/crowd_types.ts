export type Vector = readonly [number, number, number];

export interface CrowdOptions {
  /** The most to spend on posed characters at once, and by default all that one binding holds. More take turns. */
  scratchBytes?: number;
}

/** A camera, and the rectangle of the pass that it fills, in pixels from the top left. */
export interface View {
  /** From the world to the eye, which looks along -Z. Both matrices are 16 numbers, column by column. */
  view: ArrayLike<number>;
  /** To WebGPU's clip space, with depth from 0 to 1. */
  projection: ArrayLike<number>;
  /** Nearer is greater. */
  reversedDepth?: boolean;
  x?: number;
  y?: number;
  width: number;
  height: number;
}

export interface Light {
  kind: 'directional' | 'point' | 'spot';
  /** Linear: what a white surface that faces the light shows, from 1 m unless it is directional. */
  color: Vector;
  position?: Vector;
  /** In which the light travels. */
  direction?: Vector;
  /** Where a point or spot light has faded to nothing. */
  range?: number;
  /** From a spot's axis to where it starts to fade, and to where it ends. */
  innerAngle?: number;
  outerAngle?: number;
}

export interface Lighting {
  /** At most 16. */
  lights: readonly Light[];
  /** Linear, on surfaces that face up and down. */
  ambientSky?: Vector;
  ambientGround?: Vector;
  /** A depth texture, the views that were drawn into it, finest first, and the index of the light that it blocks. */
  shadow?: { texture: GPUTexture; views: View | readonly View[]; light?: number };
}

export interface DrawOptions {
  /** Without it, daylight comes from over the viewer's shoulder. */
  lighting?: Lighting;
  /** 'auto' rasterises small characters in compute. A multisampled pass smooths only what the hardware draws. */
  raster?: 'auto' | 'hardware' | 'compute';
  /** That a level of detail may show: 1 by default. 0 draws everyone in full. */
  maxErrorPixels?: number;
  /** For a shadow map or a depth pre-pass. */
  depthOnly?: boolean;
  /** No sRGB encoding: for a target of floats, or one whose format ends in -srgb. */
  linearOutput?: boolean;
}

export interface CrowdStats {
  /** The characters that passed culling. */
  visible: number;
  /** Those of them that went to the hardware rasteriser, once for each view. */
  hardware: number;
  triangles: number;
}
