// Asking for a path, or why a spot is not walkable.
import type { Vec3 } from 'byway';

import { ask, latestOnly } from './backend.ts';
import type { End } from './protocol.ts';
import * as state from './state.ts';

export const findRoute = latestOnly(async () => {
  const ends = state.ends.value;
  try {
    // An explanation may bake many times, so it waits for the end of a drag.
    const wantsWhy = !state.isDragging.value && !state.isPlaying.value;
    const route = ends && (await ask('route', ends.from, ends.to, wantsWhy));
    state.route.value = state.ends.value && route;
  } catch {
    // An end has gone, such as a point of a graph.
    state.route.value = state.ends.value = undefined;
  }
});

export function setEnds(ends: { from: End; to: End } | undefined): void {
  state.ends.value = ends;
  state.finding.value = undefined;
  void state.attempt(findRoute);
}

export function askWhy(point: Vec3): void {
  void state.attempt(async () => {
    state.finding.value = await ask('why', point);
  });
}
