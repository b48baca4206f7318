// Keeps the view in step with the editor's state.
import { computed, effect, untracked } from '@preact/signals';
import * as three from 'three';

import { vector } from '../scene/axes.ts';
import { matrixOf } from '../scene/items.ts';
import * as state from '../state.ts';
import { Agents, obstacleObjects } from './bodies.ts';
import { colours } from './palette.ts';
import { edgesOf, mapObjects, routeObjects, runObjects, solidObjects, type Setting } from './pictures.ts';
import { Layer, positionsOf } from './shapes.ts';
import { Viewport, type Pixel } from './viewport.ts';

// Each is a plain value, so that a new snapshot does not make the level's solids again.
const kind = computed(() => state.snapshot.value?.kind ?? 'mesh');
const bodyHeight = computed(() => state.snapshot.value?.sizes[0]?.height ?? 1);
const setting = computed<Setting>(() => ({
  kind: kind.value,
  axes: state.axes.value,
  hidden: state.hidden.value,
  bodyHeight: bodyHeight.value,
}));

export class Stage extends Viewport {
  private readonly solids = this.layer(0, () => state.solids.value && solidObjects(state.solids.value, setting.value));
  private readonly map = this.layer(
    2,
    () => state.sheet.value && mapObjects(state.sheet.value.picture, setting.value),
    true,
  );

  constructor(canvas: HTMLCanvasElement) {
    super(canvas);
    let framed: unknown[] = [];
    effect(() => {
      const [snapshot, axes, opened] = [state.snapshot.value, state.axes.value, state.opened.value];
      if (!snapshot) return;
      this.setWorld(axes, snapshot.yDown, vector(snapshot.origin), state.bounds.value);
      if (framed[0] !== opened || framed[1] !== axes) untracked(() => this.frameLevel());
      framed = [opened, axes];
    });
    effect(() => this.cutAbove(state.cut.value, state.axes.value));
    this.layer(1, () => state.sheet.value && obstacleObjects(state.sheet.value.obstacles, originNow(), setting.value));
    this.layer(3, () => state.frame.value && runObjects(state.frame.value.picture, setting.value), true);
    this.layer(4, () => state.route.value && routeObjects(state.route.value.picture, setting.value), true);
    this.layer(6, selectionObjects);
    this.showAgents();
  }

  frameLevel(): void {
    const { picture } = state.sheet.value ?? {};
    const outlines = state.axes.value.isFlat ? [] : (picture?.runs.filter((run) => run.kind === 'outline') ?? []);
    const points = picture && outlines.length > 0 ? busyPart(positionsOf(picture, outlines)) : [];
    const { min, max } = state.bounds.value.clone().translate(this.origin.clone().negate());
    const corners = [min.x, max.x].flatMap((x) =>
      [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new three.Vector3(x, y, z))),
    );
    this.frame(points.length > 0 ? points : corners);
  }

  /** The first thing that can be seen under a pixel, or else the level of the scene's lowest point. */
  surfaceAt(pixel: Pixel): three.Vector3 | undefined {
    const { up, isFlat } = state.axes.value;
    const seen = isFlat ? undefined : this.groundAt(pixel);
    return seen ?? this.levelAt(pixel, isFlat ? 0 : state.bounds.value.min.getComponent(up));
  }

  levelAt(pixel: Pixel, height: number): three.Vector3 | undefined {
    const axes = state.axes.value;
    const found = this.rayAt(pixel).intersectPlane(new three.Plane(axes.unit(axes.up), -height), new three.Vector3());
    return found?.setComponent(axes.up, height);
  }

  /** The level's own floor wins over the sheet that lies on it, so that what is put down does not hover. */
  private groundAt(pixel: Pixel): three.Vector3 | undefined {
    const { up } = state.axes.value;
    const [solid, sheet] = [this.solids, this.map].map((layer) => {
      const meshes = layer.children.filter((it) => it.type === 'Mesh');
      return this.hits(pixel, meshes).find((it) => it.getComponent(up) <= state.cut.value);
    });
    if (!sheet) return solid;
    const eye = this.rayAt(pixel).origin;
    const isOnSolid = solid && Math.abs(sheet.getComponent(up) - solid.getComponent(up)) < bodyHeight.value / 4;
    const isHidden = solid && solid.distanceTo(eye) < sheet.distanceTo(eye);
    return isOnSolid || isHidden ? solid : sheet.sub(this.map.position);
  }

  /** What is lifted lies a little above the ground, as the library's heights are only near the level's. */
  private layer(order: number, objects: () => three.Object3D[] | undefined, isLifted = false): Layer {
    const layer = new Layer(order);
    this.world.add(layer);
    effect(() => {
      const axes = state.axes.value;
      layer.position.copy(axes.unit(axes.up).multiplyScalar(isLifted && !axes.isFlat ? bodyHeight.value / 40 : 0));
      layer.replace(objects() ?? []);
      layer.updateMatrixWorld();
      this.redraw();
    });
    return layer;
  }

  private showAgents(): void {
    const agents = new Agents();
    agents.renderOrder = 5;
    this.world.add(agents);
    effect(() => {
      agents.show(state.frame.value?.poses ?? new Float32Array(), state.snapshot.value?.entries ?? [], setting.value);
      this.redraw();
    });
  }
}

/** Some of the ground's outline. A wide, empty plain round a level has few corners, and is left out. */
function busyPart(positions: Float32Array): three.Vector3[] {
  const count = Math.min(positions.length / 3, 4000);
  const stride = Math.floor(positions.length / 3 / count);
  const points = Array.from({ length: count }, (_, i) => new three.Vector3().fromArray(positions, 3 * i * stride));
  const middle = points.reduce((sum, point) => sum.addScaledVector(point, 1 / count), new three.Vector3());
  const distances = Float32Array.from(points, (point) => point.distanceTo(middle)).sort();
  const usual = distances[Math.floor(0.9 * count)] ?? 0;
  return count < 1000 ? points : points.filter((point) => point.distanceTo(middle) <= 1.5 * usual);
}

function originNow(): three.Vector3 {
  return vector(state.snapshot.peek()?.origin ?? new three.Vector3());
}

function selectionObjects(): three.Object3D[] {
  const extent = state.extentOfItem(state.selected.value);
  if (!extent) return [];
  const box = new three.BoxGeometry().applyMatrix4(matrixOf(extent, state.axes.value));
  return [
    edgesOf(box.translate(...originNow().negate().toArray()), { color: colours.selection, width: 2, isOnTop: true }),
  ];
}
