import { FloatTexture, padToRows } from './float_texture.js';

/** Each character's tint and which of its meshes show. It is uploaded only when it changes. */
export class Looks {
  readonly floatsEach: number;
  readonly texture = new FloatTexture(() => this.#values);
  #values = new Float32Array();
  #hasChanged = false;

  constructor(meshCount: number) {
    this.floatsEach = 4 * Math.ceil((3 + meshCount) / 4);
  }

  set(character: number, offset: number, values: number[]): void {
    this.#reserve(character + 1);
    this.#values.set(values, character * this.floatsEach + offset);
    this.#hasChanged = true;
  }

  upload(count: number): void {
    this.#reserve(count);
    if (this.#hasChanged) this.texture.update(this.#values.length);
    this.#hasChanged = false;
  }

  #reserve(count: number): void {
    if (count * this.floatsEach < this.#values.length) return;
    const larger = new Float32Array(padToRows(1.5 * count * this.floatsEach)).fill(1);
    larger.set(this.#values);
    this.#values = larger;
    this.#hasChanged = true;
  }
}
