import * as THREE from 'three';

/** In texels. Every WebGL 2 device allows it. */
export const TEXTURE_WIDTH = 2048;
const ROW_FLOATS = 4 * TEXTURE_WIDTH;

export const padToRows = (floats: number): number => Math.max(Math.ceil(floats / ROW_FLOATS), 1) * ROW_FLOATS;

/** An array of floats for a vertex shader, which WebGL 2 can only read from a texture. It is its own uniform. */
export class FloatTexture {
  value: THREE.DataTexture | null = null;
  readonly #read: () => Float32Array | null;

  /** `read` gives whole rows. It is called as three.js uploads, since a view into WebAssembly may not last till then. */
  constructor(read: () => Float32Array | null) {
    this.#read = read;
  }

  /** Says that the first `floats` have changed. */
  update(floats: number): void {
    const height = (this.#read()?.length ?? 0) / ROW_FLOATS;
    if (this.value?.image.height !== height) {
      this.dispose();
      this.value = new THREE.DataTexture(null, TEXTURE_WIDTH, height, THREE.RGBAFormat, THREE.FloatType);
      Object.defineProperty(this.value.image, 'data', { get: this.#read });
    }
    this.value.clearUpdateRanges();
    for (let row = 0; row < floats; row += ROW_FLOATS) this.value.addUpdateRange(row, ROW_FLOATS);
    this.value.needsUpdate = true;
  }

  dispose(): void {
    this.value?.dispose();
    this.value = null;
  }
}
