// Agents as one array of numbers, which passes quickly from the worker to the page.
import type { SceneAgent, Vec3 } from 'byway';

/** Its feet, the way that it faces, its radius, its height, and one of `travels`. */
export const poseLength = 9;
export const travels = { removed: -1, idle: 0, moving: 1, arrived: 2, unreachable: 3 };

/** The feet are measured from `origin`, so that floats are enough. */
export function posesOf(agents: readonly SceneAgent[], origin: Vec3): Float32Array {
  const poses = new Float32Array(agents.length * poseLength);
  agents.forEach(({ position, facing, radius, height, travel, isRemoved }, i) => {
    const feet = [position.x - origin.x, position.y - origin.y, position.z - origin.z];
    const state = travels[isRemoved ? 'removed' : travel];
    poses.set([...feet, facing.x, facing.y, facing.z, radius, height, state], i * poseLength);
  });
  return poses;
}
