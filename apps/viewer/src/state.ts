// All that the editor knows. Views and panels follow these signals.
import { computed, signal } from '@preact/signals';
import { Box3, Vector3 } from 'three';

import {
  messageOf,
  type End,
  type Finding,
  type Frame,
  type Picture,
  type Route,
  type Sheet,
  type Snapshot,
} from './protocol.ts';
import { Axes, vector } from './scene/axes.ts';
import { entryOf, extentOf, type Extent, type Item } from './scene/items.ts';
import type { SceneFile } from './scene/scene_file.ts';

export type Tool = 'select' | 'path' | 'why' | 'box' | 'obstacle' | 'link' | 'paint' | 'point' | 'agent' | 'send';

export const switches = {
  level: 'Level',
  ground: 'Ground',
  outlines: 'Outlines',
  polygons: 'Polygons',
  areas: 'Areas',
  islands: 'Islands',
  links: 'Links',
  obstacles: 'Obstacles',
  routes: 'Routes',
  targets: 'Steering targets',
  destinations: 'Destinations',
};
export type Switch = keyof typeof switches;

/** A new object each time that a level is opened. */
export const opened = signal<{ name: string; example: string | undefined }>();
/** None for a level that cannot be edited, such as a baked file. */
export const scene = signal<SceneFile>();
export const snapshot = signal<Snapshot>();
export const solids = signal<Picture>();
export const sheet = signal<Sheet>();
export const frame = signal<Frame>();

export const tool = signal<Tool>('select');
export const selected = signal<Item>();
/** What the paint tool paints: an area's name, or a symbol of a grid. */
export const brush = signal<string>();
/** The first of two clicks. */
export const anchor = signal<{ point: Vector3; item?: Item | undefined }>();
export const isDragging = signal(false);

export const ends = signal<{ from: End; to: End }>();
export const route = signal<Route>();
export const finding = signal<Finding>();

export const hidden = signal<ReadonlySet<Switch>>(new Set());
export const shownSize = signal(0);
/** Everything above this height is cut away. */
export const cut = signal(Infinity);

export const problem = signal<string>();
export const pendingWork = signal(0);
export const isPlaying = signal(false);

// Plain values, so that what follows `axes` runs only when they have really changed.
const space = computed(() => snapshot.value?.space ?? 'y_up');
const scale = computed(() => snapshot.value && Number(scene.peek()?.bake?.scale ?? 1));
export const axes = computed(() => new Axes(space.value, scale.value));

export const bounds = computed(() => {
  const { min, max } = snapshot.value?.bounds ?? { min: new Vector3(), max: new Vector3() };
  return new Box3(vector(min), vector(max));
});

/** A length that suits the level, for new things and for snapping: 1 where units are metres. */
export const unit = computed(() => {
  const [body] = snapshot.value?.sizes ?? [];
  const width = Math.max(...bounds.value.getSize(new Vector3()).toArray());
  const length = body && body.radius > 0 ? body.radius / 0.4 : width / 32;
  return length > 0 ? 2 ** Math.round(Math.log2(length)) : 1;
});

/** Of the triangles of each entry of the scene's geometry. */
const measured = computed(() => {
  const boxes = new Map<number, Box3>();
  const origin = vector(snapshot.peek()?.origin ?? new Vector3());
  const { vertices, runs } = solids.value ?? { vertices: new Float32Array(), runs: [] };
  for (const { owner, firstVertex, vertexCount } of runs) {
    const box = new Box3().setFromArray(vertices.subarray(3 * firstVertex, 3 * (firstVertex + vertexCount)));
    boxes.set(Number(owner), box.translate(origin).union(boxes.get(Number(owner)) ?? box));
  }
  return boxes;
});

export function extentOfItem(item: Item | undefined): Extent | undefined {
  const entry = entryOf(scene.value, item);
  if (!entry || (item?.list !== 'geometry' && item?.list !== 'obstacles')) return undefined;
  return extentOf(entry, axes.value, item.list === 'geometry' ? measured.value.get(item.index) : undefined);
}

/** Shows why it failed, if it does, and meanwhile that the editor is busy. */
export async function attempt(work: () => Promise<void>): Promise<void> {
  pendingWork.value = pendingWork.peek() + 1;
  try {
    await work();
  } catch (error) {
    problem.value = messageOf(error);
  } finally {
    pendingWork.value = pendingWork.peek() - 1;
  }
}
