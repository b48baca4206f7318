// Making three.js objects of a picture's runs.
import type { DrawRun } from 'byway';
import * as three from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

import type { Picture } from '../protocol.ts';

export function positionsOf({ vertices }: Picture, runs: readonly DrawRun[]): Float32Array {
  const positions = new Float32Array(3 * runs.reduce((sum, run) => sum + run.vertexCount, 0));
  let next = 0;
  for (const { firstVertex, vertexCount } of runs) {
    positions.set(vertices.subarray(3 * firstVertex, 3 * (firstVertex + vertexCount)), next);
    next += 3 * vertexCount;
  }
  return positions;
}

export function geometryOf(positions: Float32Array): three.BufferGeometry {
  return new three.BufferGeometry().setAttribute('position', new three.BufferAttribute(positions, 3));
}

export function colouredGeometry(
  picture: Picture,
  runs: readonly DrawRun[],
  colourOf: (run: DrawRun, vertex: three.Vector3) => three.Color,
): three.BufferGeometry {
  const positions = positionsOf(picture, runs);
  const colours = new Float32Array(positions.length);
  const vertex = new three.Vector3();
  let next = 0;
  for (const run of runs) {
    for (const end = next + 3 * run.vertexCount; next < end; next += 3) {
      colourOf(run, vertex.fromArray(positions, next)).toArray(colours, next);
    }
  }
  return geometryOf(positions).setAttribute('color', new three.BufferAttribute(colours, 3));
}

/**
 * three.js compiles a shader again whenever the last material that used it is disposed of, so materials are kept. They
 * are few.
 */
const materials = new Map<string, three.Material>();

export function material<Parameters extends object, Made extends three.Material>(
  kind: new (parameters?: Parameters) => Made,
  parameters: Parameters,
): Made {
  const key = kind.name + JSON.stringify(parameters);
  if (!materials.has(key)) materials.set(key, new kind(parameters));
  return materials.get(key) as Made;
}

export interface Stroke {
  color: number;
  /** In pixels. */
  width: number;
  opacity?: number;
  /** Whether it shows through what is in front of it. */
  isOnTop?: boolean;
}

/** Wide lines are a quad each, which is too slow for more. */
const mostWideLines = 60_000;

export function lines(positions: Float32Array, { color, width, opacity = 1, isOnTop = false }: Stroke): three.Object3D {
  const look = { color, opacity, transparent: true, depthTest: !isOnTop, depthWrite: false };
  if (width <= 1 || positions.length === 0 || positions.length > 6 * mostWideLines) {
    return new three.LineSegments(geometryOf(positions), material(three.LineBasicMaterial, look));
  }
  const wide = { ...look, linewidth: width, side: three.DoubleSide, polygonOffset: true, polygonOffsetUnits: -40 };
  return new LineSegments2(new LineSegmentsGeometry().setPositions(positions), material(LineMaterial, wide));
}

let dotTexture: three.Texture | undefined;

function roundDot(): three.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const pen = canvas.getContext('2d');
  if (pen) {
    pen.fillStyle = 'white';
    pen.arc(32, 32, 30, 0, 2 * Math.PI);
    pen.fill();
  }
  return new three.CanvasTexture(canvas);
}

/** `size` is in pixels. The geometry has the colours. */
export function dots(geometry: three.BufferGeometry, size: number): three.Object3D {
  const look = {
    size,
    sizeAttenuation: false,
    vertexColors: true,
    transparent: true,
    depthTest: false,
    alphaTest: 0.4,
  };
  const made = material(three.PointsMaterial, look);
  made.map = dotTexture ??= roundDot();
  return new three.Points(geometry, made);
}

/** A group whose content is replaced as a whole. Later layers are drawn over earlier ones. */
export class Layer extends three.Group {
  constructor(order: number) {
    super();
    this.renderOrder = order;
  }

  replace(objects: readonly three.Object3D[]): void {
    for (const old of this.children) (old as Partial<three.Mesh>).geometry?.dispose();
    this.clear();
    objects.forEach((object, index) => {
      object.renderOrder = index;
      this.add(object);
    });
  }
}
