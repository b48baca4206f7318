// What passes between the page and its worker. Points are in the scene's own axes and world units.
import type {
  AreaInfo,
  BodySize,
  Bounds,
  Cell,
  DrawRun,
  Key,
  MapKind,
  ModelPart,
  ObstacleDef,
  Space,
  Vec3,
} from 'byway';

/** A file's bytes, or the triangles that three.js found in it. */
export type SourceFile = { name: string; bytes: Uint8Array } | { name: string; parts: ModelPart[] };

/** Vertices are measured from the snapshot's origin. */
export interface Picture {
  vertices: Float32Array;
  runs: DrawRun[];
}

/** The part of a map that a script can change. */
export interface Sheet {
  picture: Picture;
  obstacles: ObstacleDef[];
}

export interface Frame {
  step: number;
  /** As `posesOf` gives them. */
  poses: Float32Array;
  picture: Picture;
  /** Of one step. */
  milliseconds: number;
  /** Only if it has changed. */
  sheet?: Sheet;
}

export interface Snapshot {
  kind: MapKind;
  space: Space;
  yDown: boolean;
  origin: Vec3;
  bounds: Bounds;
  /** The solids of a navmesh's scene. It is left out if the caller has said that they are as they were. */
  solids?: Picture;
  sheet: Sheet;
  sizes: BodySize[];
  areas: AreaInfo[];
  layers: string[];
  /** Name and value. */
  figures: [string, string][];
  warnings: string[];
  milliseconds: number;
  /** For each agent, its entry in the scene's list. */
  entries: number[];
  rate: number;
  plannedSteps: number;
  frame: Frame;
}

export interface Update {
  text: string;
  /** The size of body to show. */
  size: number;
  hasSameSolids: boolean;
  /** During a drag, what only makes searches faster is skipped. */
  isHurried: boolean;
}

export type End = { point: Vec3 } | { cell: Cell } | { id: Key };

export interface Finding {
  position: Vec3;
  isFine: boolean;
  message: string;
}

export interface Route {
  /** Where the ends are, for their pins. */
  from: Vec3;
  to: Vec3;
  status: string;
  summary: string;
  picture: Picture;
  milliseconds: number;
  why?: Finding;
}

export interface Services {
  /** Files of earlier levels are kept, unless these have their names. It changes nothing if it fails. */
  open(name: string, files: SourceFile[]): Snapshot;
  add(files: SourceFile[]): void;
  update(update: Update): Snapshot;
  route(from: End, to: End, wantsWhy: boolean): Route;
  why(point: Vec3): Finding;
  /** Those under a stroke of the brush. */
  cellsAlong(from: Vec3, to: Vec3): Cell[];
  seek(step: number): Frame;
  save(): Uint8Array;
}

export interface Request {
  id: number;
  service: keyof Services;
  values: unknown[];
}

export type Reply = { id: number; value: unknown } | { id: number; error: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
