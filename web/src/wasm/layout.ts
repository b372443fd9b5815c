/** Describes C's types, so that JavaScript can read and write them in a module's memory. */
import { TroupeError } from '../error.js';

export interface Type<Value, Written = Value> {
  readonly size: number;
  readonly alignment: number;
  read(view: DataView, at: number): Value;
  /** Into memory that has been zeroed. */
  write(view: DataView, at: number, value: Written): void;
}

export type ValueOf<T extends Type<unknown, never>> = ReturnType<T['read']>;

/** C's TRP_NONE. */
export const NONE = 0xffffffff;

/** WebAssembly would quietly make 0 of `undefined` or NaN, and so act on the wrong character. */
export function whole(value: number): number {
  if (value >>> 0 !== value) throw new TroupeError('argument', `${value} is not a whole number from 0 up`);
  return value;
}

function scalar<T>(size: number, read: Type<T>['read'], write: Type<T>['write']): Type<T> {
  return { size, alignment: size, read, write };
}

// prettier-ignore
export const
  u8 = scalar<number>(1, (view, at) => view.getUint8(at), (view, at, value) => view.setUint8(at, value)),
  u16 = scalar<number>(2, (view, at) => view.getUint16(at, true), (view, at, value) => view.setUint16(at, value, true)),
  u32 = scalar<number>(4, (view, at) => view.getUint32(at, true), (view, at, value) => view.setUint32(at, whole(value), true)),
  i64 = scalar<bigint>(8, (view, at) => view.getBigInt64(at, true), (view, at, value) => view.setBigInt64(at, value, true)),
  f32 = scalar<number>(4, (view, at) => view.getFloat32(at, true), (view, at, value) => view.setFloat32(at, value, true)),
  f64 = scalar<number>(8, (view, at) => view.getFloat64(at, true), (view, at, value) => view.setFloat64(at, value, true)),
  pointer = u32;

const decoder = new TextDecoder();

export function readText(view: DataView, at: number): string {
  const bytes = new Uint8Array(view.buffer, at);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** A `const char *`, which is read as a string and written as an address. */
export const text: Type<string, number> = { ...pointer, read: (view, at) => readText(view, pointer.read(view, at)) };

export function array<T, W>(item: Type<T, W>, length: number): Type<T[], ArrayLike<W>> {
  return {
    size: item.size * length,
    alignment: item.alignment,
    read: (view, at) => Array.from({ length }, (_, i) => item.read(view, at + i * item.size)),
    write(view, at, values) {
      for (let i = 0; i < length; i++) item.write(view, at + i * item.size, values[i] as W);
    },
  };
}

type Fields = Record<string, Type<unknown, never>>;
type Written<F extends Fields> = { [Name in keyof F]?: Parameters<F[Name]['write']>[2] };

export interface Struct<F extends Fields> extends Type<{ [Name in keyof F]: ValueOf<F[Name]> }, Written<F>> {
  readonly members: readonly { name: string; offset: number; type: Type<unknown, never> }[];
}

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

/** Fields that are not written stay 0, which is C's default too. A `struct_size` is filled in. */
export function struct<F extends Fields>(fields: F): Struct<F> {
  let end = 0;
  const members = Object.entries(fields).map(([name, type]) => {
    const offset = roundUp(end, type.alignment);
    end = offset + type.size;
    return { name, offset, type };
  });
  const alignment = Math.max(...members.map(({ type }) => type.alignment));
  const size = roundUp(end, alignment);
  return {
    size,
    alignment,
    members,
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { name, offset, type } of members) value[name] = type.read(view, at + offset);
      return value as ValueOf<Struct<F>>;
    },
    write(view, at, value) {
      if ('struct_size' in fields) u32.write(view, at, size);
      for (const { name, offset, type } of members) {
        const field = (value as Record<string, unknown>)[name];
        if (field !== undefined) type.write(view, at + offset, field as never);
      }
    },
  };
}

/** A C enum whose values count from 0, by their names in JavaScript. */
export function choice<const Name extends string>(
  names: readonly Name[],
): Type<Name> & { indexOf(name: Name): number } {
  const indexOf = (name: Name): number => {
    if (!names.includes(name)) throw new TroupeError('argument', `'${name}' is not one of: ${names.join(', ')}`);
    return names.indexOf(name);
  };
  return {
    ...u32,
    indexOf,
    read: (view, at) => names[u32.read(view, at)] as Name,
    write: (view, at, name) => u32.write(view, at, indexOf(name)),
  };
}
