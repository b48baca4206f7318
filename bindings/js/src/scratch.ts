// Memory for the arguments and answers of the calls that are under way. A callback may start another inside one.
import { allocate, bytesAt, engine } from './engine.js';

const size = 1 << 17;
let base = 0;
let used = 0;
/** What did not fit. */
const spilled: number[] = [];

/** Zeroed, and aligned for any type. It lives until the call that asked for it ends. */
export function room(bytes: number): number {
  base ||= allocate(size);
  const length = Math.ceil(bytes / 8) * 8;
  let address = base + used;
  if (used + length <= size) {
    used += length;
  } else {
    address = allocate(length);
    spilled.push(address);
  }
  bytesAt(address, length).fill(0);
  return address;
}

export function withScratch<T>(work: () => T): T {
  const usedBefore = used;
  const spilledBefore = spilled.length;
  try {
    return work();
  } finally {
    used = usedBefore;
    if (spilled.length > spilledBefore) for (const address of spilled.splice(spilledBefore)) engine().free(address);
  }
}
