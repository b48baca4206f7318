// How each kind of thing that the library draws looks, and which switch hides it.
import type { DrawKind, DrawRun, MapKind } from 'byway';
import * as three from 'three';

import type { Picture } from '../protocol.ts';
import type { Axes } from '../scene/axes.ts';
import type { Switch } from '../state.ts';
import { agentColour, areaColour, colours, islandColour, weightColour } from './palette.ts';
import { colouredGeometry, dots, lines, material, positionsOf, type Stroke } from './shapes.ts';
import { colourAt, storeyHeights } from './storeys.ts';

export interface Setting {
  kind: MapKind;
  axes: Axes;
  hidden: ReadonlySet<Switch>;
  bodyHeight: number;
}

const link = 0x8b3fd6;

/** In the order in which they are drawn. A route that has no switch is the one that was asked for. */
const strokes: [DrawKind, Switch, Stroke][] = [
  ['polygon_edge', 'polygons', { color: 0x14598c, width: 1, opacity: 0.22 }],
  ['outline', 'outlines', { color: 0x14598c, width: 1.5, opacity: 0.85 }],
  ['platform', 'level', { color: 0x8a6430, width: 2.5 }],
  ['fall_arc', 'links', { color: 0x16a075, width: 1, opacity: 0.3 }],
  ['jump_arc', 'links', { color: link, width: 1, opacity: 0.3 }],
  ['span', 'ground', { color: 0x1c86d1, width: 3.5 }],
  ['connection', 'outlines', { color: 0x6ea8d6, width: 3 }],
  ['one_way', 'links', { color: link, width: 3 }],
  ['link', 'links', { color: link, width: 2.5 }],
  ['link_off', 'links', { color: 0x9aa1ab, width: 2 }],
  ['link_loose', 'links', { color: 0xe0218a, width: 2.5, isOnTop: true }],
  ['painted', 'areas', { color: 0x8a6430, width: 1.5 }],
  ['obstacle', 'obstacles', { color: 0xb85c0c, width: 1.5 }],
  ['route', 'routes', { color: 0x0b7a4b, width: 2, opacity: 0.8 }],
  ['route_link', 'routes', { color: 0x0b7a4b, width: 2, opacity: 0.5 }],
  ['destination', 'destinations', { color: 0x0b7a4b, width: 2 }],
];

const fills: Partial<Record<DrawKind, number>> = { platform: 0xd9c09a, ladder: 0xf0d87a, hazard: 0xec6aa8 };

const flatFill = { vertexColors: true, side: three.DoubleSide, depthTest: false, transparent: true };

function runsOf({ runs }: Picture, primitive: DrawRun['primitive'], ...kinds: DrawKind[]): DrawRun[] {
  return runs.filter((run) => run.primitive === primitive && kinds.includes(run.kind));
}

export function solidObjects(picture: Picture, { kind, axes, hidden }: Setting): three.Object3D[] {
  if (hidden.has('level')) return [];
  // In a flat scene walls lie over floors.
  const kinds = ['level', 'ladder', 'platform', 'level_wall', 'hazard'] as const;
  const runs = kinds.flatMap((it) => runsOf(picture, 'triangles', it));
  const flat = { level: kind === 'jump' ? colours.flatWall : colours.flatFloor, level_wall: colours.flatWall };
  const shades: typeof fills = {
    ...fills,
    ...(axes.isFlat ? flat : { level: colours.solid, level_wall: colours.wall }),
  };
  const colour = new three.Color();
  const geometry = colouredGeometry(picture, runs, (run) => colour.set(shades[run.kind] ?? 0));
  if (axes.isFlat) return [new three.Mesh(geometry, material(three.MeshBasicMaterial, flatFill))];
  const look = {
    vertexColors: true,
    flatShading: true,
    polygonOffset: true,
    polygonOffsetFactor: 2,
    polygonOffsetUnits: 2,
  };
  geometry.computeVertexNormals();
  const mesh = new three.Mesh(geometry, material(three.MeshLambertMaterial, look));
  mesh.castShadow = mesh.receiveShadow = true;
  return [mesh];
}

function groundObjects(picture: Picture, { axes, hidden, bodyHeight }: Setting): three.Object3D[] {
  if (hidden.has('ground')) return [];
  const storeys = axes.isFlat ? [] : storeyHeights(picture, axes.up, bodyHeight);
  const colour = new three.Color();
  const geometry = colouredGeometry(picture, runsOf(picture, 'triangles', 'ground'), (run, vertex) => {
    if (!hidden.has('islands')) return islandColour(Number(run.owner));
    if (!hidden.has('areas') && run.area > 0) return areaColour(run.area);
    if (!hidden.has('areas') && run.weight !== 1) return weightColour(run.weight);
    return colourAt(vertex.getComponent(axes.up), storeys, colour);
  });
  const look = { ...flatFill, depthTest: !axes.isFlat, depthWrite: false, opacity: axes.isFlat ? 0.34 : 0.5 };
  return [new three.Mesh(geometry, material(three.MeshBasicMaterial, look))];
}

function strokeObjects(picture: Picture, { axes, hidden }: Setting): three.Object3D[] {
  return strokes.flatMap(([kind, name, stroke]) => {
    const runs = hidden.has(name) ? [] : runsOf(picture, 'lines', kind);
    const isOnTop = stroke.isOnTop ?? axes.isFlat;
    const positions = positionsOf(picture, runs);
    // So many wide lines would hide the level.
    const thinned = positions.length > 6 * 10_000 && { width: 1, opacity: Math.min(stroke.opacity ?? 1, 0.45) };
    return runs.length === 0 ? [] : [lines(positions, { ...stroke, isOnTop, ...thinned })];
  });
}

function waypointObjects(picture: Picture, { hidden }: Setting): three.Object3D[] {
  const runs = hidden.has('ground') ? [] : runsOf(picture, 'points', 'waypoint', 'waypoint_off');
  const [plain, off] = [new three.Color(0x14598c), new three.Color(0xb4bac3)];
  const geometry = colouredGeometry(picture, runs, ({ kind, weight }) =>
    kind === 'waypoint_off' ? off : weight === 1 || hidden.has('areas') ? plain : weightColour(weight),
  );
  return runs.length === 0 ? [] : [dots(geometry, runs.length > 2000 ? 5 : 16)];
}

/** A grid and a jump map draw their own solids. */
export function mapObjects(picture: Picture, setting: Setting): three.Object3D[] {
  const solids = setting.kind === 'grid' || setting.kind === 'jump' ? solidObjects(picture, setting) : [];
  return [
    ...solids,
    ...groundObjects(picture, setting),
    ...strokeObjects(picture, setting),
    ...waypointObjects(picture, setting),
  ];
}

export function runObjects(picture: Picture, setting: Setting): three.Object3D[] {
  const targets = setting.hidden.has('targets') ? [] : runsOf(picture, 'points', 'steering_target');
  return [
    ...strokeObjects(picture, setting),
    dots(
      colouredGeometry(picture, targets, () => agentColour(1)),
      8,
    ),
  ];
}

/** It has a white rim, and shows faintly where something hides it. */
export function routeObjects(picture: Picture, { axes }: Setting): three.Object3D[] {
  const positions = positionsOf(picture, runsOf(picture, 'lines', 'route', 'route_link'));
  const isOnTop = axes.isFlat;
  return [
    lines(positions, { color: colours.route, width: 2.5, opacity: 0.35, isOnTop: true }),
    lines(positions, { color: 0xffffff, width: 7, isOnTop }),
    lines(positions, { color: colours.route, width: 4, isOnTop }),
  ];
}

export function edgesOf(geometry: three.BufferGeometry, stroke: Stroke): three.Object3D {
  return lines(new three.EdgesGeometry(geometry).getAttribute('position').array as Float32Array, stroke);
}
