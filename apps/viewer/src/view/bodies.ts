// Agents and obstacles, as solids.
import type { ObstacleDef } from 'byway';
import * as three from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { poseLength, travels } from '../poses.ts';
import { vector, type Axes } from '../scene/axes.ts';
import { agentColour, colours } from './palette.ts';
import type { Setting } from './pictures.ts';
import { material } from './shapes.ts';

function shaded(geometry: three.BufferGeometry, shade: number): three.BufferGeometry {
  const count = geometry.getAttribute('position').count;
  return geometry.setAttribute('color', new three.BufferAttribute(new Float32Array(3 * count).fill(shade), 3));
}

/** It has a radius and a height of 1, stands on the origin with z up, and faces +x. */
function bodyShape({ kind, axes }: Setting, sides: number): three.BufferGeometry {
  if (kind === 'jump') {
    const eye = new three.PlaneGeometry(0.6, 0.1).translate(0.5, 0.78, 0);
    return mergeGeometries([shaded(new three.PlaneGeometry(2, 1).translate(0, 0.5, 0), 1), shaded(eye, 40)]);
  }
  if (axes.isFlat) {
    const nose = new three.CircleGeometry(0.42, 3).translate(0.42, 0, 0);
    return mergeGeometries([shaded(new three.CircleGeometry(1, 2 * sides), 1), shaded(nose, 40)]);
  }
  const outline = [
    [0.8, 0],
    [1, 0.1],
    [1, 0.72],
    [0.85, 0.88],
    [0.5, 0.97],
    [0, 1],
  ];
  const trunk = new three.LatheGeometry(
    outline.map(([x, y]) => new three.Vector2(x, y)),
    sides,
  ).rotateX(Math.PI / 2);
  const visor = new three.BoxGeometry(0.6, 1, 0.1).translate(0.75, 0, 0.76);
  return mergeGeometries([shaded(trunk, 1), shaded(visor, 40)]);
}

export class Agents extends three.Group {
  private mesh: three.InstancedMesh | undefined;
  private made = '';

  /** `entries` chooses the colours, so that each stream of a crowd has its own. */
  show(poses: Float32Array, entries: readonly number[], setting: Setting): void {
    const { axes, kind } = setting;
    const mesh = this.meshFor(poses.length / poseLength, setting);
    const [matrix, colour] = [new three.Matrix4(), new three.Color()];
    const [forward, left, up] = [new three.Vector3(), new three.Vector3(), new three.Vector3()];
    for (let i = 0; i < mesh.count; ++i) {
      const at = i * poseLength;
      const [radius = 0, height = 0, travel] = poses.subarray(at + 6, at + 9);
      forward.fromArray(poses, at + 3).multiplyScalar(travel === travels.removed ? 0 : radius);
      up.set(0, 0, 0).setComponent(axes.up, 1);
      if (kind === 'jump') left.set(0, height, 0);
      else left.crossVectors(up, forward);
      matrix.makeBasis(forward, left, up.multiplyScalar(axes.isFlat ? 1 : height));
      mesh.setMatrixAt(i, matrix.setPosition(left.fromArray(poses, at)));
      colour.copy(agentColour(entries[i] ?? 0));
      if (travel === travels.idle) colour.set(colours.idle);
      if (travel === travels.unreachable) colour.set(colours.unreachable);
      if (travel === travels.arrived) colour.offsetHSL(0, -0.15, 0.12);
      mesh.setColorAt(i, colour);
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private meshFor(count: number, setting: Setting): three.InstancedMesh {
    const wanted = JSON.stringify([count, setting.kind, setting.axes.isFlat]);
    if (this.mesh && this.made === wanted) return this.mesh;
    this.mesh?.geometry.dispose();
    this.mesh?.dispose();
    const look = setting.axes.isFlat
      ? material(three.MeshBasicMaterial, {
          vertexColors: true,
          side: three.DoubleSide,
          depthTest: false,
          transparent: true,
        })
      : material(three.MeshLambertMaterial, { vertexColors: true });
    this.mesh = new three.InstancedMesh(bodyShape(setting, count > 500 ? 7 : 16), look, count);
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = !setting.axes.isFlat;
    this.made = wanted;
    this.clear().add(this.mesh);
    return this.mesh;
  }
}

/** In plan view, from its position and before its yaw. */
function footprintOf({ shape, size, radius, points }: ObstacleDef, axes: Axes): three.Shape {
  if (shape === 'cylinder') return new three.Shape().absarc(0, 0, radius, 0, 2 * Math.PI);
  const [x, y] = [size.x / 2, vector(size).getComponent(axes.across) / 2];
  const corners =
    shape === 'box'
      ? [
          [-x, -y],
          [x, -y],
          [x, y],
          [-x, y],
        ]
      : points.map((it) => [it.x, vector(it).getComponent(axes.across)]);
  return new three.Shape(corners.map(([a, b]) => new three.Vector2(a, b)));
}

export function obstacleObjects(
  obstacles: readonly ObstacleDef[],
  origin: three.Vector3,
  { axes, hidden }: Setting,
): three.Object3D[] {
  const carving = hidden.has('obstacles') ? [] : obstacles.filter((it) => it.paint === undefined);
  if (carving.length === 0) return [];
  const fromPlan = new three.Matrix4().makeBasis(axes.unit(0), axes.unit(axes.across), axes.unit(axes.up));
  const prisms = carving.map((it) => {
    const depth = axes.isFlat ? 0 : it.shape === 'box' ? vector(it.size).getComponent(axes.up) : it.height;
    const prism = new three.ExtrudeGeometry(footprintOf(it, axes), { depth, bevelEnabled: false });
    const place = axes.turn(it.yaw).setPosition(vector(it.position).sub(origin));
    return prism
      .translate(0, 0, -depth / 2)
      .applyMatrix4(fromPlan)
      .applyMatrix4(place);
  });
  const look = { color: colours.obstacle, side: three.DoubleSide };
  const surface = axes.isFlat
    ? material(three.MeshBasicMaterial, { ...look, depthTest: false, transparent: true })
    : material(three.MeshLambertMaterial, { ...look, flatShading: true });
  const mesh = new three.Mesh(mergeGeometries(prisms), surface);
  mesh.castShadow = !axes.isFlat;
  return [mesh];
}
