// Objects that live in the WebAssembly module's memory.
/// <reference lib="esnext.disposable" preserve="true" />
import { exported } from './engine.js';
import { isInUse } from './under_way.js';

/** All that must be released with an object. It does not refer to the object, which could then never be collected. */
export interface Holding {
  address: number;
  readonly destroy: string | undefined;
}

const holdings = new WeakMap<Handle, Holding>();

function release(holding: Holding): void {
  if (holding.address !== 0 && holding.destroy) exported(holding.destroy)(holding.address);
  holding.address = 0;
}

const collector = new FinalizationRegistry(release);

/**
 * Its memory is freed some time after it is garbage. The collector cannot see how large that memory is, so call
 * `dispose` on meshes and other large things that you make often.
 */
export abstract class Handle {
  static readonly kind: string = 'Handle';
  /** @internal */
  static readonly destroy: string | undefined;

  /** Frees it now. Any later use is an error, and a second `dispose` does nothing. */
  dispose(): void {
    if (isInUse(this)) throw new TypeError('a callback cannot dispose of what its own call is using');
    const holding = holdings.get(this);
    collector.unregister(this);
    if (holding) release(holding);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export type HandleClass = Pick<typeof Handle, 'kind' | 'destroy' | 'prototype'>;

export function adopt(handle: Handle, address: number): void {
  const holding = { address, destroy: (handle.constructor as unknown as HandleClass).destroy };
  holdings.set(handle, holding);
  if (holding.destroy) collector.register(handle, holding, handle);
}

export function holdingOf(value: unknown): Holding | undefined {
  return value instanceof Handle ? holdings.get(value) : undefined;
}
