// How each C type lies in the module's memory. What goes in is checked, since callers need not use TypeScript.
import { functionPointer, register, type Signature } from './callbacks.js';
import { bytesAt, exported, textAt, view, type Word } from './engine.js';
import { adopt, Handle, holdingOf, type HandleClass } from './handle.js';
import { room } from './scratch.js';
import { isInUse, underWay, type Callbacks } from './under_way.js';

type TypedArrayClass =
  Uint8ArrayConstructor | Uint32ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor;

export interface Codec {
  readonly size: number;
  readonly alignment: number;
  readonly read: (address: number) => unknown;
  /** `name` is for the error, if the value does not fit. */
  readonly write: (address: number, value: unknown, name: string) => void;
  /** For a type that is passed as one word. Any other is passed by its address. */
  readonly word?: {
    readonly type: 'i32' | 'i64' | 'f32' | 'f64';
    readonly to: (value: unknown, name: string) => Word;
    readonly from: (word: Word) => unknown;
  };
  /** The typed array that lies as an array of these does. */
  readonly packed?: TypedArrayClass;
  /** Whether it begins with its size, which the module reads before it writes one. */
  readonly isSized?: boolean;
  readonly isOptional?: boolean;
  /** For a field that is not shown in what comes out. */
  readonly isHidden?: boolean;
  readonly isCallback?: boolean;
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (value instanceof Handle) return `a ${(value.constructor as unknown as HandleClass).kind}`;
  return typeof value === 'object' && value !== null ? Object.prototype.toString.call(value) : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new TypeError(`${name} must be ${wanted}, but is ${describe(value)}`);
}

type To<T> = (value: unknown, name: string) => T;

function word32(to: To<number>, from: (word: number) => unknown): Codec {
  return {
    size: 4,
    alignment: 4,
    read: (address) => from(view().getUint32(address, true)),
    write(address, value, name) {
      // Converting may move the memory, so it comes first.
      const word = to(value, name);
      view().setUint32(address, word, true);
    },
    word: { type: 'i32', to, from: (word) => from(Number(word) >>> 0) },
  };
}

function word64(to: To<bigint>, from: (word: bigint) => unknown): Codec {
  return {
    size: 8,
    alignment: 8,
    read: (address) => from(view().getBigUint64(address, true)),
    write(address, value, name) {
      view().setBigUint64(address, to(value, name), true);
    },
    word: { type: 'i64', to, from: (word) => from(BigInt.asUintN(64, BigInt(word))) },
  };
}

function byte(to: To<number>, from: (word: number) => unknown): Codec {
  return {
    ...word32(to, from),
    size: 1,
    alignment: 1,
    read: (address) => from(view().getUint8(address)),
    write(address, value, name) {
      view().setUint8(address, to(value, name));
    },
  };
}

const number: To<number> = (value, name) => (typeof value === 'number' ? value : refuse(name, 'a number', value));

function whole(least: number, most: number): To<number> {
  return (value, name) =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most
      ? value
      : refuse(name, `a whole number from ${least} to ${most}`, value);
}

const wide: To<bigint> = (value, name) =>
  typeof value === 'bigint' && value === BigInt.asUintN(64, value)
    ? value
    : BigInt(whole(0, Number.MAX_SAFE_INTEGER)(value, name));

export const bool = byte(
  (value, name) => (typeof value === 'boolean' ? Number(value) : refuse(name, 'true or false', value)),
  (word) => word !== 0,
);
export const uint8: Codec = { ...byte(whole(0, 255), Number), packed: Uint8Array };
export const int32 = word32(whole(-(2 ** 31), 2 ** 31 - 1), (word) => word | 0);
export const size = word32(whole(0, 2 ** 32 - 1), Number);
export const uint32: Codec = { ...size, packed: Uint32Array };
export const uint64 = word64(wide, Number);
export const key = word64(wide, (word) => (word <= Number.MAX_SAFE_INTEGER ? Number(word) : word));
export const hash = word64(wide, (word) => word.toString(16).padStart(16, '0'));
export const id = word64(
  (value, name) => (typeof value === 'bigint' ? value : refuse(name, 'an id', value)),
  (word) => word,
);

const bitNumbers = Array.from({ length: 64 }, (_, bit) => bit);
export const bits = word64(
  (value, name) =>
    Array.isArray(value)
      ? value.reduce<bigint>((set, bit) => set | (1n << BigInt(whole(0, 63)(bit, `each of ${name}`))), 0n)
      : refuse(name, 'a list of numbers', value),
  (word) => bitNumbers.filter((bit) => (word >> BigInt(bit)) & 1n),
);

export const double: Codec = {
  size: 8,
  alignment: 8,
  read: (address) => view().getFloat64(address, true),
  write(address, value, name) {
    view().setFloat64(address, number(value, name), true);
  },
  word: { type: 'f64', to: number, from: Number },
  packed: Float64Array,
};

export const float: Codec = {
  size: 4,
  alignment: 4,
  read: (address) => view().getFloat32(address, true),
  write(address, value, name) {
    view().setFloat32(address, number(value, name), true);
  },
  packed: Float32Array,
};

const encoder = new TextEncoder();

export const text = word32(
  (value, name) => {
    if (typeof value !== 'string' || value.includes('\0'))
      return refuse(name, 'a string with no null character', value);
    const bytes = encoder.encode(value);
    const address = room(bytes.length + 1);
    bytesAt(address).set(bytes);
    return address;
  },
  (address) => (address === 0 ? '' : textAt(address)),
);

export function chars(length: number): Codec {
  return { size: length, alignment: 1, read: textAt, write: () => undefined };
}

/** So many items inside a struct. */
export function fixed(item: Codec, length: number): Codec {
  return {
    size: item.size * length,
    alignment: item.alignment,
    read: (address) => Array.from({ length }, (_, i) => item.read(address + i * item.size)),
    write(address, value, name) {
      if (!Array.isArray(value) || value.length !== length) refuse(name, `an array of ${length}`, value);
      value.forEach((given, i) => item.write(address + i * item.size, given, name));
    },
  };
}

export function enumeration(names: readonly string[]): Codec {
  return word32(
    (value, name) => {
      const index = names.indexOf(value as string);
      return index >= 0 ? index : refuse(name, `one of ${names.map(describe).join(', ')}`, value);
    },
    (index) => names[index],
  );
}

/** The class is given late, since it may not have been declared yet. */
export function handle(classOf: () => HandleClass): Codec {
  const codec = word32(
    (value, name) => {
      const { prototype, kind } = classOf();
      const holding = Object.prototype.isPrototypeOf.call(prototype, value as object) ? holdingOf(value) : undefined;
      if (holding?.address === 0) throw new TypeError(`${name} is a ${kind} that has been disposed of`);
      if (underWay.length > 0 && /(Query|Search)$/.test(kind) && isInUse(value)) {
        throw new TypeError(`${name} is in the middle of a search; a callback needs a ${kind} of its own`);
      }
      return holding?.address ?? refuse(name, `a ${kind}`, value);
    },
    (address) => {
      const made = Object.create(classOf().prototype) as Handle;
      adopt(made, address);
      return made;
    },
  );
  return { ...codec, isHidden: true };
}

/** A pointer that stays null. */
export const unused: Codec = { ...size, isHidden: true, write: () => undefined };
/** The struct that holds it fills it. */
export const user: Codec = { ...unused };

export function callback(field: string, signature: Signature): Codec {
  let pointer = 0;
  const to: To<number> = (value, name) =>
    typeof value === 'function' ? (pointer ||= functionPointer(field, signature)) : refuse(name, 'a function', value);
  return { ...word32(to, Number), isHidden: true, isCallback: true };
}

export function place(codec: Codec, value: unknown, name: string): number {
  const address = room(codec.size);
  codec.write(address, value, name);
  return address;
}

export function nested(codec: Codec): Codec {
  return { ...word32((value, name) => place(codec, value, name), Number), isHidden: true };
}

const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

export function optional(codec: Codec): Codec {
  const { alignment } = codec;
  return {
    size: alignment + codec.size,
    alignment,
    isOptional: true,
    read: (address) => (view().getUint8(address) ? codec.read(address + alignment) : undefined),
    write(address, value, name) {
      view().setUint8(address, Number(value !== undefined));
      if (value !== undefined) codec.write(address + alignment, value, name);
    },
  };
}

/** Takes an object with these keys, or an array. Only the first `least` of them must be there. */
function tuple(item: Codec, keys: readonly string[], least: number, wanted: string): Codec {
  return {
    size: item.size * keys.length,
    alignment: item.alignment,
    read(address) {
      const value: Record<string, unknown> = {};
      keys.forEach((part, i) => (value[part] = item.read(address + i * item.size)));
      return value;
    },
    write(address, value, name) {
      if (typeof value !== 'object' || value === null) refuse(name, wanted, value);
      const isList = Array.isArray(value) || ArrayBuffer.isView(value);
      if (isList && keys.length in value) refuse(name, wanted, value);
      keys.forEach((part, i) => {
        const given = (value as Record<string, unknown>)[isList ? i : part] ?? (i < least ? undefined : 0);
        item.write(address + i * item.size, given, typeof given === 'number' ? name : `${name}.${part}`);
      });
    },
  };
}

export const vec3 = tuple(double, ['x', 'y', 'z'], 2, 'a point, such as {x, y, z} or [x, y, z]');
export const quat = tuple(double, ['x', 'y', 'z', 'w'], 4, 'a rotation, such as {x, y, z, w}');
export const cell = tuple(int32, ['x', 'y'], 2, 'a cell, such as {x, y} or [x, y]');

/** Returns the address of the copy, and the number of items. */
export function placeAll(codec: Codec, value: unknown, name: string): [number, number] {
  const isCoordinates = codec === vec3 && (value instanceof Float32Array || value instanceof Float64Array);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) refuse(name, 'an array', value);
  const items = value as ArrayLike<number>;
  const count = isCoordinates ? items.length / 3 : items.length;
  if (!Number.isInteger(count)) throw new TypeError(`${name} must have three numbers for each point`);
  const address = room(count * codec.size);
  const packed = isCoordinates ? Float64Array : codec.packed;
  if (packed && (isCoordinates || value instanceof packed)) {
    new packed(view().buffer as ArrayBuffer, address, items.length).set(items);
  } else {
    for (let i = 0; i < count; ++i) codec.write(address + i * codec.size, items[i], `${name}[${i}]`);
  }
  return [address, count];
}

export function readAll(codec: Codec, address: number, count: number): unknown {
  if (codec.packed) return new codec.packed(view().buffer as ArrayBuffer, address, count).slice();
  return Array.from({ length: count }, (_, i) => codec.read(address + i * codec.size));
}

/** A pointer and a count. */
export function array(codec: Codec): Codec {
  return {
    size: 8,
    alignment: 4,
    read: (address) => readAll(codec, view().getUint32(address, true), view().getUint32(address + 4, true)),
    write(address, value, name) {
      const [items, count] = placeAll(codec, value, name);
      view().setUint32(address, items, true);
      view().setUint32(address + 4, count, true);
    },
    isHidden: codec.isSized ?? false,
  };
}

/** An instance of a class may have keys of its own, as a three.js Box3 does, and its getters and methods count. */
function keysOf(value: unknown, known: readonly string[], name: string): readonly string[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Handle) {
    refuse(name, 'an object', value);
  }
  return Object.getPrototypeOf(value) === Object.prototype ? Object.keys(value) : known;
}

function layOut(codecs: Record<string, Codec>, start: number): Codec {
  const fields = new Map<string, { codec: Codec; offset: number }>();
  let end = start;
  for (const [field, codec] of Object.entries(codecs)) {
    fields.set(field, { codec, offset: alignUp(end, codec.alignment) });
    end = alignUp(end, codec.alignment) + codec.size;
  }
  const alignment = Math.max(start, ...Object.values(codecs).map((codec) => codec.alignment));
  const shown = [...fields].filter(([, { codec }]) => !codec.isHidden);
  const known = [...fields].filter(([, { codec }]) => codec !== unused && codec !== user).map(([field]) => field);
  return {
    size: alignUp(end, alignment),
    alignment,
    read(address) {
      const value: Record<string, unknown> = {};
      for (const [field, { codec, offset }] of shown) value[field] = codec.read(address + offset);
      return value;
    },
    write(address, value, name) {
      let callbacks: Callbacks | undefined;
      for (const field of keysOf(value, known, name)) {
        const found = fields.get(field);
        if (!found) throw new TypeError(`${name} has no field '${field}'; its fields are ${known.join(', ')}`);
        const given = (value as Record<string, unknown>)[field];
        if (given === undefined) continue;
        found.codec.write(address + found.offset, given, `${name}.${field}`);
        if (!found.codec.isCallback) continue;
        (callbacks ??= {})[field] = (given as () => unknown).bind(value);
      }
      const userOffset = fields.get('user')?.offset;
      if (callbacks && userOffset !== undefined) {
        size.write(address + userOffset, register(callbacks), name);
      }
    },
  };
}

/** Fields that are left out are zero. */
export function struct(codecs: Record<string, Codec>): Codec {
  return layOut(codecs, 0);
}

/** A struct that begins with its size. Fields that are left out have the defaults that the function `init` gives. */
export function sized(codecs: Record<string, Codec>, init?: string): Codec {
  const codec = layOut(codecs, 4);
  return {
    ...codec,
    isSized: true,
    write(address, value, name) {
      if (init) exported(init)(address, codec.size);
      codec.write(address, value, name);
    },
  };
}
