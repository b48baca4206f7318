// Following the pointer from a press to its release.
import type { Vector3 } from 'three';

import { rebuild } from '../document.ts';
import { findRoute } from '../questions.ts';
import * as state from '../state.ts';

/** In pixels. A press that moves less is a click. */
const slack = 4;

export interface Gesture {
  move?: (event: PointerEvent) => void;
  click?: (event: PointerEvent) => void;
  end?: () => void;
}

export function follow(press: PointerEvent, { move, click, end }: Gesture): void {
  const done = new AbortController();
  const before = state.scene.value;
  let hasMoved = false;
  const onMove = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > slack;
    if (!hasMoved || !move) return;
    state.isDragging.value = true;
    move(event);
  };
  const onRelease = (event: PointerEvent): void => {
    done.abort();
    state.isDragging.value = false;
    // What was skipped in the hurry is done now.
    if (hasMoved && move) void (state.scene.value === before ? state.attempt(findRoute) : rebuild());
    if (!hasMoved && event.type === 'pointerup') click?.(event);
    end?.();
  };
  addEventListener('pointermove', onMove, done);
  addEventListener('pointerup', onRelease, done);
  addEventListener('pointercancel', onRelease, done);
}

/** To a quarter of the level's unit, unless Alt is held. */
export function snap(length: number, { altKey }: PointerEvent): number {
  const step = state.unit.value / (altKey ? 1024 : 4);
  return Math.round(length / step) * step;
}

export function snapAll(point: Vector3, event: PointerEvent): Vector3 {
  return point.clone().fromArray(point.toArray().map((it) => snap(it, event)));
}

/** Heights are left as they are, to stay on the ground. */
export function snapInPlan(point: Vector3, event: PointerEvent): Vector3 {
  const { up } = state.axes.value;
  return snapAll(point, event).setComponent(up, Number(point.getComponent(up).toFixed(3)));
}
