// Letting the module call JavaScript functions.
import type { Codec } from './codecs.js';
import { engine, type Word } from './engine.js';
import { Handle } from './handle.js';
import { underWay, type Callbacks, type Users } from './under_way.js';

export interface Signature {
  /** Without the user pointer, which is last. */
  readonly given: readonly Codec[];
  /** One that returns nothing gives a new value for its first argument. */
  readonly returns: Codec | undefined;
}

/** By function, those of an object's last call, or all of its step functions. It is weak, so a callback that refers to the object does not keep it. */
const kept = new WeakMap<Handle, Map<string, Users>>();
let nextUser = 1;
/** Those of the calls whose arguments are being converted. Making a `Path` for one is a call too. */
const registered: [number, Callbacks][] = [];
/** An exception must not pass through C++, so the first one waits here until the call has returned. */
let thrown: { error: unknown } | undefined;

/** The user pointer for a struct's callbacks. */
export function register(callbacks: Callbacks): number {
  const user = nextUser;
  nextUser = (nextUser % 0x7fffffff) + 1;
  registered.push([user, callbacks]);
  return user;
}

/** Gives all that `convert` registers, if there is any. */
export function registering(convert: () => void): Users | undefined {
  const before = registered.length;
  try {
    convert();
    return registered.length > before ? new Map(registered.slice(before)) : undefined;
  } finally {
    if (registered.length > before) registered.length = before;
  }
}

/** A search may be resumed, so its callbacks stay until its object starts another, or goes. */
function keep(self: Handle, name: string, users: Users): void {
  kept.set(self, (kept.get(self) ?? new Map<string, Users>()).set(name, users));
}

function hasSteps(value: unknown): value is Handle {
  return value instanceof Handle && ['JumpMap', 'Simulation'].includes((value.constructor as typeof Handle).kind);
}

/** A map's step functions live as long as any map or simulation that was made of it. */
export function shareSteps(owner: unknown, given: readonly unknown[], users?: Users): void {
  if (!hasSteps(owner) || (!users && !given.some((it) => it !== owner && kept.has(it as Handle)))) return;
  const sources = [users, ...given.filter(hasSteps).map((it) => kept.get(it)?.get('steps'))];
  keep(owner, 'steps', new Map(sources.flatMap((it) => [...(it ?? [])])));
}

/** Lets the object of a call keep the callbacks that it may go on using. */
export function keepFor(name: string, given: readonly unknown[], users: Users | undefined): void {
  const [self] = given;
  if (hasSteps(self)) shareSteps(self, given, users);
  else if (users && self instanceof Handle) keep(self, name, users);
}

function callbacksOf(user: number): Callbacks | undefined {
  const call = underWay.at(-1);
  const found = call?.users?.get(user);
  if (found) return found;
  const earlier = call?.given.flatMap((it) => [...(kept.get(it as Handle)?.values() ?? [])]);
  return earlier?.find((users) => users.has(user))?.get(user);
}

export function rethrow(): void {
  const waiting = thrown;
  thrown = undefined;
  if (waiting) throw waiting.error;
}

function invoke(name: string, { given, returns }: Signature, words: Word[]): Word | undefined {
  const callback = callbacksOf(Number(words.at(-1)))?.[name] as (...values: unknown[]) => unknown;
  const values = given.map(({ word, read }, i) => (word ? word.from(words[i] ?? 0) : read(Number(words[i]) >>> 0)));
  try {
    const answer = callback(...values);
    if (returns) return returns.word?.to(answer, `what ${name} returned`);
    given[0]?.write(Number(words[0]) >>> 0, answer, `what ${name} returned`);
    return undefined;
  } finally {
    for (const value of values) if (value instanceof Handle) value.dispose();
  }
}

const typeCodes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };

/** A table takes only WebAssembly functions, so this makes a module that imports one and exports it again. */
function asWasmFunction({ given, returns }: Signature, body: (...words: Word[]) => unknown): unknown {
  const codes = (codecs: readonly Codec[]): number[] => codecs.map((codec) => typeCodes[codec.word?.type ?? 'i32']);
  const results = codes(returns ? [returns] : []);
  const type = [1, 0x60, given.length + 1, ...codes(given), typeCodes.i32, results.length, ...results];
  const f = [1, 'f'.charCodeAt(0)];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const bytes = [...header, 1, type.length, ...type, 2, 7, 1, ...f, ...f, 0, 0, 7, 5, 1, ...f, 0, 0];
  return new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)), { f: { f: body } }).exports.f;
}

/** A C function pointer, which calls the function of this name among those of its user pointer. */
export function functionPointer(name: string, signature: Signature): number {
  const table = engine().__indirect_function_table;
  const index = table.grow(1);
  // NaN and false make a search or a bake stop soon.
  const refusal = signature.returns?.word?.type === 'f64' ? NaN : 0;
  const guarded = (...words: Word[]): Word | undefined => {
    try {
      return thrown ? refusal : invoke(name, signature, words);
    } catch (error) {
      thrown = { error };
      return refusal;
    }
  };
  table.set(index, asWasmFunction(signature, guarded));
  return index;
}
