// The types that are not written from the C headers.

/** A point or a direction, in your own axes and units. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A `Vec3`, a three.js `Vector3`, or two or three numbers. z is 0 if it is left out. */
export type Vec3Like = Readonly<{ x: number; y: number; z?: number | undefined }> | readonly number[];

/** A list of points, or their coordinates, three for each. */
export type Points = readonly Vec3Like[] | Float32Array | Float64Array;

/** A column and a row of a grid. */
export interface Cell {
  x: number;
  y: number;
}

export type CellLike = Readonly<Cell> | readonly number[];

/** A rotation. It need not have unit length. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export type QuatLike = Readonly<Quat> | readonly number[];

/** A whole number of 64 bits. One that comes out is a `number`, unless it is too large to be one without loss. */
export type Key = number | bigint;

declare const kind: unique symbol;

/** Names one thing of a kind. It can be compared with `===`, and be the key of a `Map`. `0n` names nothing. */
export type Id<Kind> = bigint & { readonly [kind]: Kind };
