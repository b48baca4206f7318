// Playing, stepping and rewinding the scene's agents.
import { batch, effect } from '@preact/signals';

import { ask, latestOnly } from './backend.ts';
import { messageOf } from './protocol.ts';
import { findRoute } from './questions.ts';
import * as state from './state.ts';

/** For one picture. If the steps take longer than they stand for, time slows down. */
const mostSeconds = 0.1;
let wantedStep = 0;

const follow = latestOnly(async () => {
  const opened = state.opened.value;
  const frame = await ask('seek', wantedStep);
  if (opened !== state.opened.value) return;
  batch(() => {
    state.frame.value = frame;
    state.sheet.value = frame.sheet ?? state.sheet.value;
  });
  if (frame.sheet) await findRoute();
});

export function seek(step: number): Promise<void> {
  state.isPlaying.value = false;
  wantedStep = Math.max(step, 0);
  return state.attempt(follow);
}

export function stepBy(steps: number): Promise<void> {
  return seek((state.pendingWork.value > 0 ? wantedStep : (state.frame.value?.step ?? 0)) + steps);
}

const play = latestOnly(async () => {
  let owed = 0;
  let before = performance.now();
  while (state.isPlaying.peek()) {
    const now = await new Promise<number>(requestAnimationFrame);
    owed += Math.min(Math.max(now - before, 0) / 1000, mostSeconds) * (state.snapshot.peek()?.rate ?? 60);
    before = now;
    if (owed < 1 || !state.isPlaying.peek()) continue;
    wantedStep = (state.frame.peek()?.step ?? 0) + Math.floor(owed);
    owed %= 1;
    await follow();
  }
});

effect(() => {
  if (!state.isPlaying.value) return;
  play().catch((error: unknown) => {
    state.isPlaying.value = false;
    state.problem.value = messageOf(error);
  });
});
