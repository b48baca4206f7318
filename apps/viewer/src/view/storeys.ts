// Telling the storeys of a level apart, by the heights at which much ground lies.
import { Triangle, type Color } from 'three';

import type { Picture } from '../protocol.ts';
import { storeyColour } from './palette.ts';

const mostStoreys = 6;
const binsPerBody = 4;
/** Of all ground. It leaves out table tops. */
const leastShare = 0.012;

/** From the lowest up. They are at least a body's height apart. */
export function storeyHeights({ vertices, runs }: Picture, up: number, bodyHeight: number): number[] {
  const areas = new Map<number, number>();
  const triangle = new Triangle();
  let total = 0;
  for (const { firstVertex, vertexCount } of runs.filter((run) => run.kind === 'ground')) {
    for (let i = 3 * firstVertex; i < 3 * (firstVertex + vertexCount); i += 9) {
      const corners = [triangle.a, triangle.b, triangle.c].map((it, k) => it.fromArray(vertices, i + 3 * k));
      const height = corners.reduce((sum, corner) => sum + corner.getComponent(up) / 3, 0);
      const bin = Math.round((height / bodyHeight) * binsPerBody);
      areas.set(bin, (areas.get(bin) ?? 0) + triangle.getArea());
      total += triangle.getArea();
    }
  }
  const bins: number[] = [];
  for (const [bin, area] of [...areas].sort((a, b) => b[1] - a[1])) {
    const isApart = bins.every((other) => Math.abs(other - bin) >= binsPerBody);
    if (isApart && area >= leastShare * total && bins.length < mostStoreys) bins.push(bin);
  }
  return bins.sort((a, b) => a - b).map((bin) => (bin * bodyHeight) / binsPerBody);
}

/** Stairs and ramps shade from one storey's colour to the next. */
export function colourAt(height: number, storeys: readonly number[], into: Color): Color {
  const below = Math.max(
    storeys.findLastIndex((it) => it <= height),
    0,
  );
  const [low = height, high = Infinity] = storeys.slice(below);
  return into.lerpColors(storeyColour(below), storeyColour(below + 1), Math.max((height - low) / (high - low), 0));
}
