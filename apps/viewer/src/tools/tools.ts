// What each tool does with a press in the view.
import { Box3, Vector3 } from 'three';

import { ask } from '../backend.ts';
import { edit } from '../document.ts';
import { askWhy, setEnds } from '../questions.ts';
import { add, cycleConnection, freeId, paintCell, send } from '../scene/edits.ts';
import { entryOf, setBox, type Item, type List } from '../scene/items.ts';
import type { Entry, SceneFile } from '../scene/scene_file.ts';
import * as state from '../state.ts';
import type { Stage } from '../view/stage.ts';
import { follow, snapInPlan } from './drag.ts';
import { dragItem } from './handles.ts';
import { itemAt, markerAt } from './picking.ts';

export interface ToolInfo {
  label: string;
  key: string;
  hint: string;
  /** Whether it is of use. A level that cannot be edited has no scene. */
  suits: (scene: SceneFile | undefined) => boolean;
  /** Returns whether it has taken the drag, which otherwise moves the camera. */
  press: (stage: Stage, event: PointerEvent) => boolean;
}

const kind = (): string | undefined => state.snapshot.value?.kind;
const always = (): boolean => true;
const hasShapes = (scene?: SceneFile): boolean => !!scene && (kind() === 'mesh' || kind() === 'jump');
const hasAgents = (scene?: SceneFile): boolean => !!scene && kind() !== 'graph';

export function choose(tool: state.Tool): void {
  state.tool.value = tool;
  state.anchor.value = state.finding.value = undefined;
}

function onClick(act: (point: Vector3, event: PointerEvent, stage: Stage) => void): ToolInfo['press'] {
  return (stage, press) => {
    follow(press, {
      click(event) {
        const point = stage.surfaceAt(event);
        if (point) act(point, event, stage);
      },
    });
    return false;
  };
}

/** Keeps the first of two clicks, and gives it at the second. */
function takeAnchor(point: Vector3, item?: Item): typeof state.anchor.value {
  const first = state.anchor.value;
  state.anchor.value = first ? undefined : { point, item };
  return first;
}

function addSelected(list: List, entry: Entry): void {
  edit((scene) => (state.selected.value = add(scene, list, entry)));
}

function select(stage: Stage, press: PointerEvent): boolean {
  const found = itemAt(stage, press);
  const chosen = state.selected.value;
  const isSelected = found?.item.list === chosen?.list && found?.item.index === chosen?.index;
  // The level fills the view, so a drag on it moves the camera unless that part is selected already.
  if (found && (isSelected || found.item.list !== 'geometry')) {
    state.selected.value = found.item;
    dragItem(stage, press, found.item, found.point);
    if (isSelected) follow(press, { click: () => (state.selected.value = undefined) });
    return true;
  }
  follow(press, { click: () => (state.selected.value = found?.item) });
  return false;
}

/** A drag draws a box's footprint, and a click puts down one of the usual size. `heights` are in units, from the ground. */
function drawBox(list: List, heights: [number, number], describe: (scene: SceneFile) => Entry): ToolInfo['press'] {
  return (stage, press) => {
    const [axes, unit, hit] = [state.axes.value, state.unit.value, stage.surfaceAt(press)];
    if (!hit) return false;
    const first = snapInPlan(hit, press);
    const item = { list, index: state.scene.value?.[list as 'geometry']?.length ?? 0 };
    const put = (from: Vector3, to: Vector3): void => {
      const lifted = [from, to].map((it, i) =>
        it.clone().addScaledVector(axes.unit(axes.up), (heights[i] ?? 0) * unit),
      );
      const box = new Box3().setFromPoints(lifted);
      const size = box.getSize(new Vector3()).max(new Vector3().setScalar(unit / 4));
      edit((scene) => {
        const entry = entryOf(scene, item) ?? entryOf(scene, add(scene, list, describe(scene))) ?? {};
        setBox(entry, { center: box.getCenter(new Vector3()), size, yaw: 0 }, axes);
        state.selected.value = item;
      }, press);
    };
    const half = axes.fromPlan(unit, unit);
    follow(press, {
      move: (event) => put(first, snapInPlan(stage.levelAt(event, first.getComponent(axes.up)) ?? first, event)),
      click: () => put(first.clone().sub(half), first.clone().add(half)),
      end: () => choose('select'),
    });
    return true;
  };
}

function paintEntry(scene: SceneFile): Entry {
  const named = Object.keys(scene.areas ?? {}).filter((name) => name !== 'ground');
  const area = named.find((name) => name === state.brush.value) ?? named[0] ?? 'mud';
  if (named.length === 0) scene.areas = { ...scene.areas, [area]: 3 };
  return { role: 'paint', area };
}

function paintCells(stage: Stage, press: PointerEvent): boolean {
  let last: Vector3 | undefined;
  const dab = (event: PointerEvent): void => {
    const to = stage.surfaceAt(event);
    if (!to) return;
    const from = last ?? to;
    last = to;
    void state.attempt(async () => {
      const cells = await ask('cellsAlong', from, to);
      edit((scene) => cells.forEach(({ x, y }) => paintCell(scene, x, y, state.brush.value ?? '#')), press);
    });
  };
  dab(press);
  follow(press, { move: dab });
  return true;
}

function link(point: Vector3, event: PointerEvent, stage: Stage): void {
  const axes = state.axes.value;
  if (kind() !== 'graph') {
    const first = takeAnchor(snapInPlan(point, event));
    if (first) addSelected('links', { from: axes.write(first.point), to: axes.write(snapInPlan(point, event)) });
    return;
  }
  const item = markerAt(stage, event);
  const { id, position = [] } = entryOf(state.scene.value, item) ?? {};
  if (id === undefined) return;
  const from = entryOf(state.scene.value, takeAnchor(axes.read(position), item)?.item)?.id;
  if (from !== undefined) edit((scene) => cycleConnection(scene, from, id));
}

function addPoint(point: Vector3, event: PointerEvent): void {
  edit((scene) => {
    const [id, from] = [freeId(scene), entryOf(scene, state.selected.value)?.id];
    state.selected.value = add(scene, 'points', { id, position: state.axes.value.write(snapInPlan(point, event)) });
    if (from !== undefined) cycleConnection(scene, from, id);
  });
}

function addAgent(point: Vector3): void {
  const [body] = state.snapshot.value?.sizes ?? [];
  const hasRadius = kind() === 'jump' || (body?.radius ?? Number(state.scene.value?.bake?.radius ?? 0)) > 0;
  const radius = state.scene.value?.agents?.[0]?.radius ?? 0.4 * state.unit.value;
  addSelected('agents', { position: state.axes.value.write(point), ...(!hasRadius && { radius }) });
}

function sendAgents(point: Vector3): void {
  const { entries = [], rate = 60 } = state.snapshot.value ?? {};
  const chosen = state.selected.value;
  const at = Math.floor((1000 * (state.frame.value?.step ?? 0)) / rate) / 1000;
  edit((scene) =>
    send(scene, chosen?.list === 'agents' ? chosen.index : undefined, state.axes.value.write(point), at, entries),
  );
  state.isPlaying.value = entries.length > 0;
}

function askPath(point: Vector3): void {
  const first = takeAnchor(point);
  setEnds(first && { from: { point: first.point }, to: { point } });
}

const paintArea = drawBox('geometry', [-0.5, 1], paintEntry);

export const tools: Record<state.Tool, ToolInfo> = {
  select: {
    label: 'Select',
    key: 'v',
    hint: 'Click a thing, then drag it or its grips. Shift lifts in 3D; Alt stops snapping.',
    suits: (scene) => !!scene,
    press: select,
  },
  path: {
    label: 'Path',
    key: 'p',
    hint: 'Click a start, and then a goal. Their pins can be dragged.',
    suits: always,
    press: onClick(askPath),
  },
  why: {
    label: 'Why',
    key: 'w',
    hint: 'Click a spot to learn why it is not walkable.',
    suits: always,
    press: onClick(askWhy),
  },
  box: {
    label: 'Box',
    key: 'b',
    hint: 'Click, or drag out a footprint, to build a box into the level.',
    suits: hasShapes,
    press: drawBox('geometry', [0, 2], (scene) => (scene.space === '2d' ? { role: 'wall' } : {})),
  },
  obstacle: {
    label: 'Obstacle',
    key: 'o',
    hint: 'Click, or drag out a footprint, for an obstacle that the game can move.',
    suits: hasShapes,
    press: drawBox('obstacles', [0, 1.5], () => ({})),
  },
  point: {
    label: 'Point',
    key: 'n',
    hint: 'Click to add a point. It is joined to the one that is selected.',
    suits: (scene) => !!scene && kind() === 'graph',
    press: onClick(addPoint),
  },
  link: {
    label: 'Link',
    key: 'l',
    hint: 'Click one end, and then the other. On a graph, doing so again makes it one-way, and then takes it away.',
    suits: (scene) => !!scene && kind() !== 'grid',
    press: onClick(link),
  },
  paint: {
    label: 'Paint',
    key: 'a',
    hint: 'Drag over the ground to paint it. Choose with what in the panel.',
    suits: (scene) => !!scene && (kind() === 'mesh' || (kind() === 'grid' && !!scene.grid)),
    press: (stage, event) => (kind() === 'grid' ? paintCells : paintArea)(stage, event),
  },
  agent: { label: 'Agent', key: 'g', hint: 'Click to put down an agent.', suits: hasAgents, press: onClick(addAgent) },
  send: {
    label: 'Send',
    key: 's',
    hint: 'Click where the selected agent is to go. If none is selected, all go.',
    suits: hasAgents,
    press: onClick(sendAgents),
  },
};
