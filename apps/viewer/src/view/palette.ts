// The colours of the view. The panels' are in style.css.
import { Color, SRGBColorSpace } from 'three';

export const colours = {
  sky: 0xeef1f4,
  solid: 0xdedbd4,
  wall: 0xb9bcc2,
  flatFloor: 0xfbfaf7,
  flatWall: 0x6b7482,
  edge: 0x2a3340,
  selection: 0x2563eb,
  route: 0xe5383b,
  obstacle: 0xf08c2e,
  unreachable: 0xd90429,
  idle: 0x8d96a3,
};

function cycle(list: readonly number[]): (index: number) => Color {
  const made = list.map((hex) => new Color(hex));
  return (index) => made[index % made.length] ?? new Color();
}

export const storeyColour = cycle([0x3aa0e8, 0x22b58f, 0x8f7bea, 0xe8b23a, 0xe879b4, 0x7cc242]);
export const islandColour = cycle([0x3aa0e8, 0xf2a541, 0x22b58f, 0xe0609f, 0x8f7bea, 0xc9c22e, 0xe8664a]);
export const agentColour = cycle([0x2454d6, 0xf59e0b, 0x0e9f6e, 0xb83fd0, 0x0e9fc1, 0xe2574c]);
const paints = cycle([0xa8763e, 0x5fae4b, 0x7a5fd0, 0xd6b22e, 0x2e8f9e, 0xd0607f]);

/** Area 0 is plain ground, and has none. */
export const areaColour = (area: number): Color => paints(area - 1);

/** From sand to dark brown as it gets heavier, and green if it is light. */
export function weightColour(weight: number): Color {
  const share = Math.min(Math.abs(Math.log2(weight)) / 3.5, 1);
  return new Color().setHSL(weight > 1 ? 0.14 - 0.11 * share : 0.33, 0.75, 0.62 - 0.48 * share, SRGBColorSpace);
}
