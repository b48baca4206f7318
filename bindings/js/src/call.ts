// Calling a function of the C API.
import type { ErrorCode } from './api.js';
import { keepFor, registering, rethrow, shareSteps } from './callbacks.js';
import type { Codec } from './codecs.js';
import { exported, textAt, type Word } from './engine.js';
import type { Call, Parameter } from './parameters.js';
import { withScratch } from './scratch.js';
import { during } from './under_way.js';

/** Why the library refused a call. An argument of the wrong type is a `TypeError` instead. */
export class BywayError extends Error {
  override readonly name = 'BywayError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

const none = -1;
/** From status 1. */
const errorCodes: readonly ErrorCode[] = [
  'invalid_argument',
  'too_large',
  'cancelled',
  'nothing_walkable',
  'damaged_data',
  'unsupported',
  'file_access',
];

function answerOf({ answers }: Call, status: number): unknown {
  if (status === none) return undefined;
  if (status !== 0) {
    const message = textAt(Number(exported('byway_error_message')()) >>> 0);
    throw new BywayError(errorCodes[status - 1] ?? 'unsupported', message);
  }
  return answers.length > 1 ? Object.fromEntries(answers.map(([name, read]) => [name, read()])) : answers[0]?.[1]();
}

/** `returns` is for the few functions that give no status. */
export function bind(
  name: string,
  parameters: readonly Parameter[],
  returns?: Codec,
): (...given: unknown[]) => unknown {
  let target: ((...words: Word[]) => Word) | undefined;
  return (...given) =>
    withScratch(() => {
      const enter = (target ??= exported(name));
      const call: Call = { words: [], answers: [] };
      const users = registering(() => {
        let next = 0;
        for (const { add, isGiven } of parameters) add(call, isGiven ? given[next++] : undefined);
      });
      const result = during({ given, users }, () => {
        const first = enter(...call.words);
        return first === 0 && call.grow?.() ? enter(...call.words) : first;
      });
      keepFor(name, given, users);
      rethrow();
      const answer = returns ? returns.word?.from(result) : answerOf(call, Number(result));
      shareSteps(answer, given);
      return answer;
    });
}
