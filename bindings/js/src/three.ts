// Between Byway and three.js: baking from its objects, and drawing into its scenes.
import * as three from 'three';

import {
  bake,
  colorOf,
  Drawing,
  Scene,
  type BakeOptions,
  type BakeSettingsLike,
  type DrawKind,
  type DrawRun,
  type ModelPart,
  type NavMesh,
  type Primitive,
  type ShapeDef,
  type ShapeId,
} from './api.js';

export interface Part extends ModelPart {
  positions: Float32Array;
  indices: Uint32Array;
  matrix: number[];
  /** The names of its object, of that one's parents, and of its material. */
  layers: string[];
  object: three.Mesh;
}

function trianglesOf(geometry: three.BufferGeometry): Pick<Part, 'positions' | 'indices'> | undefined {
  if (!geometry.hasAttribute('position')) return undefined;
  // Read one by one, since an attribute may be interleaved or quantized.
  const attribute = geometry.getAttribute('position');
  const positions = new Float32Array(3 * attribute.count);
  for (let i = 0; i < attribute.count; ++i)
    positions.set([attribute.getX(i), attribute.getY(i), attribute.getZ(i)], 3 * i);
  const { index, drawRange } = geometry;
  const length = Math.min(drawRange.count, (index ?? attribute).count - drawRange.start);
  const indices = Uint32Array.from({ length: length - (length % 3) }, (_, i) =>
    index ? index.getX(drawRange.start + i) : drawRange.start + i,
  );
  return indices.length > 0 ? { positions, indices } : undefined;
}

function matricesOf(mesh: three.Mesh): three.Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const instanced = mesh as three.InstancedMesh;
  return Array.from({ length: instanced.count }, (_, i) => {
    const matrix = new three.Matrix4();
    instanced.getMatrixAt(i, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

function namesOf(mesh: three.Mesh): string[] {
  const names = [mesh.name, Array.isArray(mesh.material) ? '' : mesh.material.name];
  mesh.traverseAncestors((parent) => names.push(parent.name));
  return [...new Set(names)].filter((name) => name !== '');
}

/**
 * The triangles of every visible mesh and instance under an object, in the world. A skinned mesh keeps its bind pose,
 * and a `DebugView` is passed over.
 */
export function partsOf(root: three.Object3D): Part[] {
  root.updateWorldMatrix(true, true);
  const parts: Part[] = [];
  root.traverseVisible((child) => {
    // Not `instanceof`, which fails if a page has two copies of three.js. Wide lines count as meshes there.
    if (!('isMesh' in child) || 'isLineSegments2' in child || child.parent instanceof DebugView) return;
    const object = child as three.Mesh;
    const triangles = trianglesOf(object.geometry);
    if (!triangles) return;
    const layers = namesOf(object);
    for (const matrix of matricesOf(object)) parts.push({ ...triangles, matrix: matrix.toArray(), layers, object });
  });
  return parts;
}

/** The parts, as `FileSet.addModel` takes them. */
export function modelOf(root: three.Object3D): ModelPart[] {
  return partsOf(root).map(({ positions, indices, matrix, layers }) => ({ positions, indices, matrix, layers }));
}

/** Gives a mesh its role, its area and the like, or leaves it out by returning false. */
export type Describe = (object: three.Mesh) => ShapeDef | boolean | undefined;

/** Adds a shape for each part of an object. Names become layers, which `Scene.ignoreLayer` can leave out. */
export function addObject(scene: Scene, root: three.Object3D, describe?: Describe): ShapeId[] {
  return partsOf(root).flatMap(({ positions, indices, matrix, layers, object }) => {
    const def = describe?.(object);
    if (def === false) return [];
    const id = scene.addVertexBuffer(positions, 3, indices, { ...(def === true ? {} : def), matrix });
    for (const layer of layers) scene.addToLayer(id, layer);
    return [id];
  });
}

/** The navmesh of a three.js scene, or of any object. */
export function bakeObject(root: three.Object3D, settings?: BakeSettingsLike, options?: BakeOptions): NavMesh {
  const scene = new Scene();
  try {
    addObject(scene, root);
    return bake(scene, settings, options);
  } finally {
    scene.dispose();
  }
}

/** Any map, a path, a crowd, a scene or a simulation. */
export interface Drawable {
  draw(drawing: Drawing): void;
}

export interface DebugViewOptions {
  /** The kinds to leave out. */
  hidden?: readonly DrawKind[];
  /** As 0xRRGGBBAA, in place of that of the run's kind. */
  color?: (run: DrawRun) => number;
}

type Layer = three.Object3D & { geometry: three.BufferGeometry; material: three.Material };

/** Shows what Byway knows. Add it to a scene, and call `show` whenever that has changed. */
export class DebugView extends three.Group {
  private readonly drawing = new Drawing();
  private readonly color: (run: DrawRun) => number;
  private readonly parts: Record<Primitive, Layer>;

  constructor({ hidden = [], color = (run) => colorOf(run.kind) }: DebugViewOptions = {}) {
    super();
    this.color = color;
    for (const kind of hidden) this.drawing.show(kind, false);
    const look = { vertexColors: true, transparent: true };
    // The ground lies in the level's own floors, and must win over them.
    const sheet = { side: three.DoubleSide, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 };
    this.parts = {
      triangles: new three.Mesh(undefined, new three.MeshBasicMaterial({ ...look, ...sheet })),
      lines: new three.LineSegments(undefined, new three.LineBasicMaterial({ ...look, depthTest: false })),
      points: new three.Points(
        new three.BufferGeometry(),
        new three.PointsMaterial({ ...look, size: 6, sizeAttenuation: false }),
      ),
    };
    this.add(...Object.values(this.parts));
  }

  /** In place of what it showed before. */
  show(...things: readonly Drawable[]): this {
    this.drawing.clear();
    for (const thing of things) thing.draw(this.drawing);
    const vertices = this.drawing.vertices();
    const runs = this.drawing.runs();
    for (const [primitive, part] of Object.entries(this.parts)) {
      part.geometry.dispose();
      part.geometry = this.geometryOf(
        vertices,
        runs.filter((run) => run.primitive === primitive),
      );
    }
    return this;
  }

  override dispose(): void {
    this.drawing.dispose();
    for (const part of Object.values(this.parts)) {
      part.geometry.dispose();
      part.material.dispose();
    }
  }

  private geometryOf(vertices: Float32Array, runs: readonly DrawRun[]): three.BufferGeometry {
    const total = runs.reduce((sum, run) => sum + run.vertexCount, 0);
    const positions = new Float32Array(3 * total);
    const colours = new Float32Array(4 * total);
    let next = 0;
    for (const run of runs) {
      positions.set(vertices.subarray(3 * run.firstVertex, 3 * (run.firstVertex + run.vertexCount)), 3 * next);
      const packed = this.color(run);
      const rgba = [...new three.Color(packed >>> 8).toArray(), (packed & 0xff) / 255];
      for (const end = next + run.vertexCount; next < end; ++next) colours.set(rgba, 4 * next);
    }
    return new three.BufferGeometry()
      .setAttribute('position', new three.BufferAttribute(positions, 3))
      .setAttribute('color', new three.BufferAttribute(colours, 4));
  }
}
