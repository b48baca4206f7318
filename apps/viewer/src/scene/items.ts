// The things of a scene that can be selected, and the room that each takes.
import { Box3, Matrix4, Vector3 } from 'three';

import type { Axes } from './axes.ts';
import type { Entry, SceneFile } from './scene_file.ts';

export type List = 'geometry' | 'obstacles' | 'links' | 'agents' | 'points';

export interface Item {
  list: List;
  index: number;
}

/** An upright box, in the world. */
export interface Extent {
  center: Vector3;
  size: Vector3;
  yaw: number;
}

export function entriesOf(scene: SceneFile, list: List): Entry[] {
  return (list === 'points' ? scene.graph?.points : scene[list]) ?? [];
}

export function entryOf(scene: SceneFile | undefined, item: Item | undefined): Entry | undefined {
  return scene && item && entriesOf(scene, item.list)[item.index];
}

export function matrixOf({ center, size, yaw }: Extent, axes: Axes): Matrix4 {
  return axes.turn(yaw).scale(size).setPosition(center);
}

function scaleOf({ scale = 1 }: Entry): Vector3 {
  return typeof scale === 'number' ? new Vector3().setScalar(scale) : new Vector3(scale[0], scale[1], scale[2] ?? 1);
}

/** Before it is scaled, turned and moved. None for a shape that only the library can measure. */
function ownBounds(entry: Entry, axes: Axes): Box3 | undefined {
  const outline = entry.polygon ?? entry.line;
  const round = (entry.cylinder ?? entry.capsule ?? entry.sphere) as { radius: number; height?: number } | undefined;
  let corners: Vector3[] | undefined;
  if (entry.circle) {
    const [x, y, radius] = entry.circle;
    corners = [new Vector3(x - radius, y - radius), new Vector3(x + radius, y + radius)];
  } else if (outline) {
    corners = (entry.heights ?? [0]).flatMap((height) => outline.map(([x = 0, y = 0]) => axes.fromPlan(x, y, height)));
  } else if (round) {
    const half = axes.fromPlan(round.radius, round.radius, (round.height ?? 2 * round.radius) / 2);
    corners = [half, half.clone().negate()];
  }
  return corners && new Box3().setFromPoints(corners.map((it) => it.multiplyScalar(axes.scale)));
}

/** `measured` is the bounds of the entry's triangles, if it has any. */
export function extentOf(entry: Entry, axes: Axes, measured?: Box3): Extent | undefined {
  const yaw = entry.yaw ?? 0;
  const position = axes.read(entry.position ?? []);
  if (entry.box) {
    const box = new Box3().setFromPoints(entry.box.map((corner) => axes.read(corner)));
    return {
      center: box.getCenter(new Vector3()).add(position),
      size: box.getSize(new Vector3()).multiply(scaleOf(entry)),
      yaw,
    };
  }
  const own = ownBounds(entry, axes);
  if (own) {
    const center = own.getCenter(new Vector3()).multiply(scaleOf(entry)).applyMatrix4(axes.turn(yaw)).add(position);
    return { center, size: own.getSize(new Vector3()).multiply(scaleOf(entry)), yaw };
  }
  return measured && { center: measured.getCenter(new Vector3()), size: measured.getSize(new Vector3()), yaw: 0 };
}

export function setBox(entry: Entry, { center, size, yaw }: Extent, axes: Axes): void {
  const corner = (sign: number): number[] => axes.write(center.clone().addScaledVector(size, sign / 2));
  entry.box = [corner(-1), corner(1)];
  delete entry.position;
  delete entry.scale;
  if (yaw === 0) delete entry.yaw;
  else entry.yaw = yaw;
}

export function move(entry: Entry, by: Vector3, axes: Axes): void {
  const moved = (point: number[] = []): number[] => axes.write(axes.read(point).add(by));
  if (entry.from && entry.to) {
    entry.from = moved(entry.from);
    entry.to = moved(entry.to);
  } else if (entry.box) {
    entry.box = [moved(entry.box[0]), moved(entry.box[1])];
  } else {
    entry.position = moved(entry.position);
  }
}

const shapeKeys = 'box circle polygon line cylinder capsule sphere hull triangles heightfield model tile_map'.split(
  ' ',
);

export function nameOf(entry: Entry, { list }: Item): string {
  const shape = shapeKeys.find((key) => key in entry)?.replace('_', ' ') ?? 'shape';
  const kinds = {
    geometry: entry.role === 'paint' ? 'Painted area' : shape.charAt(0).toUpperCase() + shape.slice(1),
    obstacles: 'Obstacle',
    links: 'Link',
    agents: entry.block ? 'Block of agents' : 'Agent',
    points: `Point ${entry.id ?? ''}`,
  };
  return kinds[list];
}
