import { Drawing, type Vec3 } from 'byway';

import type { Picture } from '../protocol.ts';

/** Makes pictures that are measured from one origin, since floats are too coarse far from zero. */
export class Painter {
  private readonly drawing = new Drawing();

  constructor(readonly origin: Vec3) {
    this.drawing.setOrigin(origin);
  }

  paint(draw: (drawing: Drawing) => void): Picture {
    this.drawing.clear();
    draw(this.drawing);
    return { vertices: this.drawing.vertices(), runs: this.drawing.runs() };
  }
}
