// Opening a level, editing it and undoing that, while the worker's map follows.
import { batch, signal } from '@preact/signals';

import { ask, latestOnly } from './backend.ts';
import type { End, Snapshot, SourceFile } from './protocol.ts';
import { findRoute } from './questions.ts';
import { entriesOf } from './scene/items.ts';
import { formatScene, parseScene, type Point, type PointId, type SceneFile } from './scene/scene_file.ts';
import * as state from './state.ts';

export const past = signal<readonly SceneFile[]>([]);
export const future = signal<readonly SceneFile[]>([]);
/** As it was opened or last saved. */
export const saved = signal<SceneFile>();

const longestHistory = 200;
/** The last scene that the library took, and its history. */
let accepted: { scene: SceneFile | undefined; past: readonly SceneFile[]; future: readonly SceneFile[] };
let lastGesture: object | undefined;

function show(snapshot: Snapshot, scene: SceneFile | undefined): void {
  const axes = state.axes.value;
  accepted = { scene, past: past.value, future: future.value };
  state.snapshot.value = snapshot;
  state.solids.value = snapshot.solids ?? state.solids.value;
  state.sheet.value = snapshot.sheet;
  state.frame.value = snapshot.frame;
  if (scene === state.scene.value && state.shownSize.value >= snapshot.sizes.length) state.shownSize.value = 0;
  if (axes === state.axes.value) return;
  // With another scale or up axis, these would be nowhere near the level.
  state.ends.value = undefined;
  state.cut.value = Infinity;
}

function endOf(place: Point | PointId, { kind }: Snapshot): End {
  if (!Array.isArray(place)) return { id: BigInt(place) };
  const [x = 0, y = 0] = place;
  return kind === 'grid' ? { cell: { x, y } } : { point: state.axes.value.read(place) };
}

/** If it fails, the level that was open stays. */
export async function open(name: string, files: SourceFile[], example?: string): Promise<void> {
  const main = files.find((file) => file.name === name);
  const scene = main && 'bytes' in main ? parseScene(main.bytes) : undefined;
  state.isPlaying.value = false;
  const snapshot = await ask('open', name, files);
  batch(() => {
    state.scene.value = saved.value = scene;
    past.value = future.value = [];
    show(snapshot, scene);
    const { from, to } = scene?.view ?? {};
    state.ends.value =
      from === undefined || to === undefined ? undefined : { from: endOf(from, snapshot), to: endOf(to, snapshot) };
    for (const it of [state.selected, state.anchor, state.route, state.finding, state.problem, state.brush])
      it.value = undefined;
    const isCrowded = snapshot.entries.length > 100;
    state.hidden.value = new Set<state.Switch>([
      'islands',
      ...(snapshot.kind === 'grid' ? [] : (['polygons'] as const)),
      ...(isCrowded ? (['routes', 'targets', 'destinations'] as const) : []),
    ]);
    state.tool.value = scene ? 'select' : 'path';
    state.shownSize.value = 0;
    state.cut.value = Infinity;
    state.opened.value = { name, example };
  });
  await findRoute();
}

const solidsOf = (scene: SceneFile | undefined): string => JSON.stringify([scene?.geometry, scene?.bake, scene?.grid]);

/** Brings the map up to the scene. An edit that the library refuses is taken back, so a saved scene always opens. */
export const rebuild = latestOnly(() =>
  state.attempt(async () => {
    const [scene, opened] = [state.scene.value, state.opened.value];
    if (!scene) return;
    try {
      const snapshot = await ask('update', {
        text: JSON.stringify(scene),
        size: state.shownSize.value,
        hasSameSolids: solidsOf(scene) === solidsOf(accepted.scene),
        isHurried: state.isDragging.value,
      });
      if (opened !== state.opened.value) return;
      batch(() => show(snapshot, scene));
    } catch (error) {
      if (scene === state.scene.value) {
        batch(() => {
          state.scene.value = accepted.scene;
          past.value = accepted.past;
          future.value = accepted.future;
        });
        lastGesture = undefined;
      }
      throw error;
    }
    await findRoute();
  }),
);

/** Edits that give the same `gesture` one after another, as those of a drag do, are undone as one. */
export function edit(change: (scene: SceneFile) => void, gesture?: object): void {
  const before = state.scene.value;
  if (!before) return;
  const after = structuredClone(before);
  batch(() => {
    change(after);
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    if (!gesture || gesture !== lastGesture) past.value = [...past.value.slice(-longestHistory), before];
    lastGesture = gesture;
    future.value = [];
    state.scene.value = after;
    state.problem.value = state.finding.value = undefined;
    void rebuild();
  });
}

function travel(from: typeof past, to: typeof past): void {
  const [wanted, present] = [from.value.at(-1), state.scene.value];
  if (!wanted || !present) return;
  lastGesture = undefined;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
    state.scene.value = wanted;
    // Its place in the list may now be that of something else.
    const { list } = state.selected.value ?? {};
    if (list && entriesOf(wanted, list).length !== entriesOf(present, list).length) state.selected.value = undefined;
    state.problem.value = state.finding.value = undefined;
  });
  void rebuild();
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

function download(extension: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.download = (state.opened.value?.name ?? 'level').replace(/\.[^.]*$/, '') + extension;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  URL.revokeObjectURL(link.href);
}

export function saveScene(): void {
  if (!state.scene.value) return;
  saved.value = state.scene.value;
  download('.json', formatScene(state.scene.value));
}

export function saveMap(): Promise<void> {
  return state.attempt(async () => download('.byway', new Uint8Array(await ask('save'))));
}
