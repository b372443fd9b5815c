/** The arguments of C's bulk calls. */
import type { Characters, ForEach } from './animator_types.js';
import { TroupeError } from './error.js';
import { array, u32, type Type } from './wasm/layout.js';
import type { Pointer } from './wasm/module.js';
import { c, heap } from './wasm/runtime.js';

export interface Range {
  list: Pointer;
  first: number;
  count: number;
}

function isList<T>(value: ForEach<T>): value is ArrayLike<T> {
  return typeof value === 'object' && value !== null && 'length' in value;
}

/** As a trp_characters. Its list lasts to the end of the heap's scope. */
export function toRange(animator: Pointer, who: Characters): Range {
  if (who === 'all') return { list: 0, first: 0, count: c.trp_animator_count(animator) };
  const list = isList(who) ? who : [who];
  return { list: heap.put(array(u32, list.length), list), first: 0, count: list.length };
}

/** An array with an item for each of `count` characters. */
export function putEach<T, Item>(
  type: Type<unknown, Item>,
  count: number,
  values: ForEach<T>,
  toItem: (value: T) => NoInfer<Item>,
): Pointer {
  const list = isList(values) ? values : undefined;
  if (list && list.length !== count)
    throw new TroupeError('argument', `there are ${list.length} values for ${count} characters`);
  const block = heap.temporary(count * type.size);
  for (let i = 0; i < count; i++) type.write(heap.view, block + i * type.size, toItem((list ? list[i] : values) as T));
  return block;
}
