// The grips and pins that lie over the view, and what dragging each does.
import { Ray, Vector3 } from 'three';

import { edit } from '../document.ts';
import { setEnds } from '../questions.ts';
import { vector } from '../scene/axes.ts';
import { entryOf, move, setBox, type Extent, type Item } from '../scene/items.ts';
import type { Entry } from '../scene/scene_file.ts';
import * as state from '../state.ts';
import type { Stage } from '../view/stage.ts';
import { follow, snap, snapAll, snapInPlan } from './drag.ts';

export interface Handle {
  /** For people, and unique. */
  label: string;
  look: 'grip' | 'turn' | 'start' | 'goal' | 'pin';
  point: Vector3;
  press: (event: PointerEvent) => void;
}

/** Each move changes the entry as it was at the press, so that no rounding adds up. */
function dragEntry(press: PointerEvent, item: Item, change: (entry: Entry, event: PointerEvent) => void): void {
  const first = entryOf(state.scene.value, item);
  follow(press, {
    move: (event) =>
      edit((scene) => {
        const entry = entryOf(scene, item);
        if (!entry) return;
        for (const key of Object.keys(entry)) Reflect.deleteProperty(entry, key);
        change(Object.assign(entry, structuredClone(first)), event);
      }, press),
  });
}

/** How far along a line the point is that is nearest to the pointer's ray. */
function along(stage: Stage, event: PointerEvent, { origin, direction }: Ray): number {
  const ray = stage.rayAt(event);
  const slant = direction.dot(ray.direction);
  const between = ray.origin.clone().sub(origin);
  return (between.dot(direction) - slant * between.dot(ray.direction)) / Math.max(1 - slant * slant, 1e-4);
}

/** Level with where it was taken hold of, or with Shift straight up and down. */
export function dragItem(stage: Stage, press: PointerEvent, item: Item, held: Vector3): void {
  const axes = state.axes.value;
  const upright = new Ray(held, axes.unit(axes.up));
  dragEntry(press, item, (entry, event) => {
    const by =
      event.shiftKey && !axes.isFlat
        ? axes.unit(axes.up).multiplyScalar(along(stage, event, upright))
        : stage.levelAt(event, held.getComponent(axes.up))?.sub(held);
    if (by) move(entry, snapAll(by, event), axes);
  });
}

/** `offset` from `center`, or further if that is under `pixels` away, so that grips never cover a small box. */
function clearOf(stage: Stage, center: Vector3, offset: Vector3, pixels: number): Vector3 {
  const [near, far] = [stage.project(center), stage.project(center.clone().add(offset))];
  const seen = near && far ? near.distanceTo(far) : pixels;
  // An offset that points at the camera would have to be endless.
  const most = (4 * pixels * stage.pixelSizeAt(center)) / offset.length();
  return center.clone().addScaledVector(offset, Math.max(1, Math.min(pixels / seen, most) || 1));
}

function faceGrips(stage: Stage, item: Item, extent: Extent): Handle[] {
  const axes = state.axes.value;
  const faces = (axes.isFlat ? [0, 1] : [0, 1, 2]).flatMap((axis) => [-1, 1].map((sign) => ({ axis, sign })));
  return faces.map(({ axis, sign }) => {
    const outwards = axes.unit(axis).multiplyScalar(sign).applyMatrix4(axes.turn(extent.yaw));
    const length = extent.size.getComponent(axis);
    const point = clearOf(
      stage,
      extent.center,
      outwards.clone().multiplyScalar(length / 2),
      axis === axes.up ? 36 : 22,
    );
    const resize = (entry: Entry, event: PointerEvent): void => {
      const more = Math.max(snap(along(stage, event, new Ray(point, outwards)), event), state.unit.value / 16 - length);
      const center = extent.center.clone().addScaledVector(outwards, more / 2);
      setBox(entry, { ...extent, center, size: extent.size.clone().setComponent(axis, length + more) }, axes);
    };
    const label = `Resize ${sign < 0 ? '−' : '+'}${'xyz'.charAt(axis)}`;
    return { label, look: 'grip', point, press: (event) => dragEntry(event, item, resize) };
  });
}

function turnGrip(stage: Stage, item: Item, extent: Extent): Handle {
  const axes = state.axes.value;
  const corner = extent.size.clone().multiplyScalar(0.5).setComponent(axes.up, 0);
  const angleOf = (offset: Vector3): number => (Math.atan2(offset.getComponent(axes.across), offset.x) * 180) / Math.PI;
  const point = clearOf(stage, extent.center, corner.clone().applyMatrix4(axes.turn(extent.yaw)), 40);
  const turn = (entry: Entry, event: PointerEvent): void => {
    const offset = stage.levelAt(event, point.getComponent(axes.up))?.sub(extent.center);
    const step = event.altKey ? 1 : 15;
    if (offset) setBox(entry, { ...extent, yaw: Math.round((angleOf(offset) - angleOf(corner)) / step) * step }, axes);
  };
  return { label: 'Turn', look: 'turn', point, press: (event) => dragEntry(event, item, turn) };
}

function entryPins(stage: Stage, item: Item, entry: Entry): Handle[] {
  const axes = state.axes.value;
  const keys = {
    links: ['from', 'to'],
    agents: ['position', 'goal'],
    points: ['position'],
    geometry: [],
    obstacles: [],
  };
  return keys[item.list].flatMap((key) => {
    const place = entry[key];
    if (!Array.isArray(place)) return [];
    const put = (changed: Entry, event: PointerEvent): void => {
      const point = stage.surfaceAt(event);
      if (point) changed[key] = axes.write(snapInPlan(point, event));
    };
    return [
      { label: `Move '${key}'`, look: 'pin', point: axes.read(place), press: (event) => dragEntry(event, item, put) },
    ];
  });
}

function routePins(stage: Stage): Handle[] {
  const [route, ends] = [state.route.value, state.ends.value];
  if (!route || !ends) return [];
  return (['from', 'to'] as const).map((end) => ({
    label: end === 'from' ? 'Start' : 'Goal',
    look: end === 'from' ? 'start' : 'goal',
    point: vector(route[end]),
    press: (press) =>
      follow(press, {
        move(event) {
          const point = stage.surfaceAt(event);
          if (point) setEnds({ ...ends, [end]: { point } });
        },
      }),
  }));
}

export function handlesOf(stage: Stage): Handle[] {
  const item = state.selected.value;
  const entry = entryOf(state.scene.value, item);
  if (!item || !entry || state.tool.value !== 'select') return routePins(stage);
  const extent = entry.box && state.extentOfItem(item);
  const own = extent
    ? [...faceGrips(stage, item, extent), turnGrip(stage, item, extent)]
    : entryPins(stage, item, entry);
  return [...routePins(stage), ...own];
}
