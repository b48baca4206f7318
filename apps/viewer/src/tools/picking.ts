// Which item is under the pointer.
import { Box3, Line3, Vector3 } from 'three';

import { poseLength } from '../poses.ts';
import { vector } from '../scene/axes.ts';
import { entriesOf, matrixOf, type Extent, type Item } from '../scene/items.ts';
import * as state from '../state.ts';
import { positionsOf } from '../view/shapes.ts';
import type { Stage } from '../view/stage.ts';
import type { Pixel } from '../view/viewport.ts';

/** In pixels. */
const reach = 14;

/** The items that are small on the screen, and points of each. */
function* markers(stage: Stage): Generator<[Item, Vector3]> {
  const [scene, axes] = [state.scene.value, state.axes.value];
  if (!scene) return;
  const poses = state.frame.value?.poses ?? new Float32Array();
  for (const [agent, index] of (state.snapshot.value?.entries ?? []).entries()) {
    const middle = new Vector3().fromArray(poses, agent * poseLength).add(stage.origin);
    const up = axes.unit(scene.space === 'side' ? 1 : axes.up);
    yield [
      { list: 'agents', index },
      middle.addScaledVector(up, scene.space === '2d' ? 0 : (poses[agent * poseLength + 7] ?? 0) / 2),
    ];
  }
  for (const [index, { position = [] }] of entriesOf(scene, 'points').entries())
    yield [{ list: 'points', index }, axes.read(position)];
  for (const [index, { from = [], to = [] }] of entriesOf(scene, 'links').entries()) {
    for (const share of [0, 0.5, 1]) yield [{ list: 'links', index }, axes.read(from).lerp(axes.read(to), share)];
  }
}

/** The point of a link's arc that is under the pointer. */
function arcPointAt(stage: Stage, pixel: Pixel): Vector3 | undefined {
  const picture = state.sheet.value?.picture;
  if (!picture || state.hidden.value.has('links')) return undefined;
  const arcs = picture.runs.filter((run) => run.primitive === 'lines' && run.kind.startsWith('link'));
  const ends = positionsOf(picture, arcs);
  const ray = stage.rayAt(pixel);
  const endAt = (offset: number): Vector3 => new Vector3().fromArray(ends, offset).add(stage.origin);
  const point = new Vector3();
  for (let i = 0; i < ends.length; i += 6) {
    const distance = Math.sqrt(ray.distanceSqToSegment(endAt(i), endAt(i + 3), undefined, point));
    if (distance < (reach / 2) * stage.pixelSizeAt(point)) return point;
  }
  return undefined;
}

function linkAt(stage: Stage, pixel: Pixel): Item | undefined {
  const [point, axes] = [arcPointAt(stage, pixel), state.axes.value];
  if (!point) return undefined;
  // An arc rises over the line between its ends. A link that the bake made has no entry, and is near to none.
  let nearest: { item?: Item; share: number } = { share: 0.5 };
  for (const [index, { from = [], to = [] }] of (state.scene.value?.links ?? []).entries()) {
    const line = new Line3(axes.read(from), axes.read(to));
    const share = line.closestPointToPoint(point, true, new Vector3()).distanceTo(point) / line.distance();
    if (share < nearest.share) nearest = { item: { list: 'links', index }, share };
  }
  return nearest.item;
}

export function markerAt(stage: Stage, pixel: Pixel): Item | undefined {
  const pointer = stage.offsetOf(pixel);
  let nearest: { item?: Item; distance: number } = { distance: reach };
  for (const [item, point] of markers(stage)) {
    const distance = stage.project(point)?.distanceTo(pointer) ?? Infinity;
    if (distance < nearest.distance) nearest = { item, distance };
  }
  return nearest.item;
}

const unitBox = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));

function grown(extent: Extent): Extent {
  return { ...extent, size: extent.size.clone().addScalar(state.unit.value / 5) };
}

function* shapes(list: 'geometry' | 'obstacles'): Generator<[Item, Extent]> {
  for (const index of state.scene.value?.[list]?.keys() ?? []) {
    const extent = state.extentOfItem({ list, index });
    if (extent) yield [{ list, index }, grown(extent)];
  }
}

/** As they are seen, which is not as they are listed once the script has moved or removed them. */
function* obstacles(): Generator<[Item, Extent]> {
  if (state.hidden.value.has('obstacles')) return;
  const present = new Map(state.sheet.value?.obstacles.map((it) => [it.userData, it]));
  for (const [item, extent] of shapes('obstacles')) {
    const now = present.get(item.index);
    const isCentred = now?.shape === 'box' || now?.shape === 'cylinder';
    if (isCentred) yield [item, { ...extent, center: vector(now.position), yaw: now.yaw }];
    else if (now || state.snapshot.value?.kind !== 'mesh') yield [item, extent];
  }
}

/** With the point of it that was hit. Of shapes that hold that point the smallest wins, so a crate wins over its floor. */
export function itemAt(stage: Stage, pixel: Pixel): { item: Item; point: Vector3 } | undefined {
  const axes = state.axes.value;
  const ray = stage.rayAt(pixel);
  let point = stage.surfaceAt(pixel);
  if (!point) return undefined;
  let item = markerAt(stage, pixel) ?? linkAt(stage, pixel);
  if (item) return { item, point };
  for (const [obstacle, extent] of obstacles()) {
    const matrix = matrixOf(extent, axes);
    const hit = ray
      .clone()
      .applyMatrix4(matrix.clone().invert())
      .intersectBox(unitBox, new Vector3())
      ?.applyMatrix4(matrix);
    if (hit && hit.distanceTo(ray.origin) <= point.distanceTo(ray.origin)) [item, point] = [obstacle, hit];
  }
  if (item) return { item, point };
  let least = Infinity;
  for (const [shape, extent] of shapes('geometry')) {
    const volume = extent.size.x * extent.size.y * extent.size.z;
    const holds = unitBox.containsPoint(point.clone().applyMatrix4(matrixOf(extent, axes).invert()));
    if (holds && volume <= least) [item, least] = [shape, volume];
  }
  return item && { item, point };
}
