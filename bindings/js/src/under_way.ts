// The calls that have gone into the module and not yet come back. There are several if a callback makes one.

/** The functions of one struct, by their fields' names. */
export type Callbacks = Record<string, unknown>;
/** A C user pointer is a key of such a map. */
export type Users = ReadonlyMap<number, Callbacks>;

export interface UnderWay {
  readonly given: readonly unknown[];
  readonly users: Users | undefined;
}

export const underWay: UnderWay[] = [];

export function isInUse(value: unknown): boolean {
  return underWay.some(({ given }) => given.includes(value));
}

export function during<T>(call: UnderWay, work: () => T): T {
  underWay.push(call);
  try {
    return work();
  } finally {
    underWay.pop();
  }
}
