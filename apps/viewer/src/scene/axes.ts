// Between a scene file's numbers and points in the world, whichever axis is up.
import type { Space, Vec3 } from 'byway';
import { Matrix4, Vector3 } from 'three';

import type { Point } from './scene_file.ts';

export function vector({ x, y, z }: Vec3): Vector3 {
  return new Vector3(x, y, z);
}

export class Axes {
  /** The indices of the up axis, and of the plan's axis other than x. In a flat world z stands for up. */
  readonly up: number;
  readonly across: number;
  readonly isFlat: boolean;

  /** `scale` is the scene's, which multiplies all of its points. */
  constructor(
    space: Space,
    readonly scale = 1,
  ) {
    this.up = space === 'y_up' ? 1 : 2;
    this.across = 3 - this.up;
    this.isFlat = space === 'flat';
  }

  unit(axis: number): Vector3 {
    return new Vector3().setComponent(axis, 1);
  }

  read([x = 0, y = 0, z = 0]: readonly number[]): Vector3 {
    return new Vector3(x, y, z).multiplyScalar(this.scale);
  }

  write(point: Vector3): Point {
    const numbers = point.toArray().map((it) => Number((it / this.scale).toFixed(6)));
    return numbers.slice(0, this.isFlat ? 2 : 3);
  }

  fromPlan(x: number, across: number, height = 0): Vector3 {
    return new Vector3(x).setComponent(this.across, across).setComponent(this.up, height);
  }

  /** A yaw turns +x towards the plan's other axis. */
  turn(degrees: number): Matrix4 {
    const axis = this.unit(0).cross(this.unit(this.across));
    return new Matrix4().makeRotationAxis(axis, (degrees * Math.PI) / 180);
  }
}
