// The forms that a parameter of the C API has.
import { register, type Signature } from './callbacks.js';
import * as c from './codecs.js';
import { view, type Word } from './engine.js';
import { room } from './scratch.js';

/** A call that is being put together. */
export interface Call {
  readonly words: Word[];
  /** The names of the answers, and how to read each once the function has returned. */
  readonly answers: [string, () => unknown][];
  /** Of the first array. */
  length?: number;
  user?: number;
  /** Makes room for a list that did not fit. Returns whether it had to. */
  grow?: () => boolean;
}

export interface Parameter {
  /** Whether it uses up one of the JavaScript arguments. */
  readonly isGiven: boolean;
  readonly add: (call: Call, given: unknown) => void;
}

interface Default {
  readonly otherwise: unknown;
}

function given(add: Parameter['add']): Parameter {
  return { isGiven: true, add };
}

function implied(add: (call: Call) => void): Parameter {
  return { isGiven: false, add };
}

function roomFor(codec: c.Codec, count: number): number {
  const address = room(codec.size * count);
  if (codec.isSized && count > 0) view().setUint32(address, codec.size, true);
  return address;
}

export function value(name: string, codec: c.Codec, usual?: Default): Parameter {
  return given(({ words }, argument) => {
    const chosen = argument === undefined ? usual?.otherwise : argument;
    if (chosen === undefined && usual && !codec.isOptional) words.push(0);
    else words.push(codec.word ? codec.word.to(chosen, name) : c.place(codec, chosen, name));
  });
}

export function array(name: string, codec: c.Codec, usual?: Default): Parameter {
  return given((call, argument) => {
    const [address, count] = c.placeAll(codec, argument ?? (usual && []), name);
    call.words.push(address, count);
    call.length ??= count;
  });
}

export function count(name: string): Parameter {
  return given((call, argument) => {
    call.length = Number(c.size.word?.to(argument, name));
    call.words.push(call.length);
  });
}

export function eachIn(name: string, codec: c.Codec): Parameter {
  return given(({ words, length }, argument) => {
    const [address, items] = c.placeAll(codec, argument, name);
    if (items !== length) throw new RangeError(`${name} has ${items} items, but must have ${length ?? 0}`);
    words.push(address);
  });
}

/** Points come out as their coordinates, since there may be thousands on each frame. */
export function eachOut(name: string, codec: c.Codec): Parameter {
  return implied(({ words, answers, length = 0 }) => {
    const address = roomFor(codec, length);
    words.push(address);
    answers.push([
      name,
      () => (codec === c.vec3 ? c.readAll(c.double, address, 3 * length) : c.readAll(codec, address, length)),
    ]);
  });
}

export function out(name: string, codec: c.Codec): Parameter {
  return implied(({ words, answers }) => {
    const address = roomFor(codec, 1);
    words.push(address);
    answers.push([name, () => codec.read(address)]);
  });
}

/** The argument is left as it is, and the new value is returned. */
export function inout(name: string, codec: c.Codec): Parameter {
  return given(({ words, answers }, argument) => {
    const address = c.place(codec, argument, name);
    words.push(address);
    answers.push([name, () => codec.read(address)]);
  });
}

export function fill(name: string, codec: c.Codec, make: () => unknown): Parameter {
  return given(({ words, answers }, argument) => {
    const filled = argument ?? make();
    words.push(codec.word?.to(filled, name) ?? 0);
    answers.push([name, () => filled]);
  });
}

/** It first tries a little more room than the last call needed. */
export function list(name: string, codec: c.Codec): Parameter {
  let guess = 0;
  return implied((call) => {
    const total = room(4);
    const first = call.words.length;
    const needed = (): number => view().getUint32(total, true);
    let capacity = Math.ceil(guess * 1.25) + 16;
    let address = roomFor(codec, capacity);
    call.words.push(address, capacity, total);
    call.answers.push([name, () => c.readAll(codec, address, (guess = needed()))]);
    call.grow = () => {
      if (needed() <= capacity) return false;
      capacity = needed();
      address = roomFor(codec, capacity);
      call.words.splice(first, 2, address, capacity);
      return true;
    };
  });
}

export function callback(name: string, signature: Signature): Parameter {
  const codec = c.callback(name, signature);
  return given((call, argument) => {
    call.words.push(codec.word?.to(argument, name) ?? 0);
    call.user = register({ [name]: argument });
  });
}

export const user = implied((call) => call.words.push(call.user ?? 0));
export const unused = implied((call) => call.words.push(0));
