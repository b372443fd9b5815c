import type { Pointer } from './module.js';
import { heap } from './runtime.js';

/** Room in the runtime's memory that grows when more is needed. */
export class Block {
  pointer: Pointer = 0;
  size = 0;

  /** What it held is lost if it grows. */
  reserve(size: number): Pointer {
    if (size > this.size) {
      const larger = Math.max(size, this.size + (this.size >> 1));
      const pointer = heap.allocate(larger);
      this.free();
      [this.pointer, this.size] = [pointer, larger];
    }
    return this.pointer;
  }

  floats(length: number, from = 0): Float32Array<ArrayBuffer> {
    return new Float32Array(heap.bytes.buffer, this.pointer + 4 * from, length);
  }

  free(): void {
    heap.free(this.pointer);
    this.pointer = this.size = 0;
  }
}
