// The four kinds of map, behind what the editor asks of any.
import * as byway from 'byway';
import type { Bounds, Cell, Drawing, Explanation, Key, MapKind, ObstacleDef, Path, Space, Vec3 } from 'byway';

import type { End } from '../protocol.ts';

export interface AnyMap {
  readonly kind: MapKind;
  readonly space: Space;
  /** The library's own object. */
  readonly map: byway.NavMesh | byway.Grid | byway.Graph | byway.JumpMap;
  bounds(): Bounds;
  figures(): [string, string][];
  draw(drawing: Drawing): void;
  obstacles(): ObstacleDef[];
  /** Where an end is on the map. */
  place(end: End): Vec3;
  findPath(from: End, to: End, path: Path): void;
  drawRoute(path: Path, drawing: Drawing): void;
  explainRoute(from: End, to: End): Explanation;
  explainSpot(point: Vec3): Explanation;
}

const count = (number: number): string => number.toLocaleString('en', { maximumFractionDigits: 2 });
const kilobytes = (bytes: number): string => `${count(Math.ceil(bytes / 1000))} kB`;

function pointOf(end: End): Vec3 {
  if ('point' in end) return end.point;
  throw new Error("this kind of map takes points for a route's ends");
}

const common = { obstacles: () => [], drawRoute: (path: Path, drawing: Drawing) => path.draw(drawing) };

/** Queries keep their scratch memory from one map to the next. */
export class Maps {
  private readonly meshQuery = new byway.MeshQuery();
  private readonly gridQuery = new byway.GridQuery();
  private readonly graphQuery = new byway.GraphQuery();
  private readonly jumpQuery = new byway.JumpQuery();

  mesh(map: byway.NavMesh, wantedSize: number, scene?: byway.Scene): AnyMap {
    const size = wantedSize < map.sizes().length ? wantedSize : 0;
    const filter = { size };
    return {
      ...common,
      kind: 'mesh',
      space: map.space,
      map,
      bounds: () => scene?.bounds() ?? map.info().bounds,
      figures() {
        const info = map.info(size);
        return [
          map.space === 'flat' ? ['Tiles', count(info.tiles)] : ['Triangles', count(info.triangles)],
          ['Polygons', count(info.polygons)],
          ['Islands', count(info.islands)],
          ['Walkable area', count(Math.round(info.walkableArea))],
          ['Memory', kilobytes(info.bytes)],
        ];
      },
      draw: (drawing) => map.draw(drawing, size),
      obstacles: () => map.obstacles().map((id) => map.obstacle(id)),
      place: pointOf,
      findPath: (from, to, path) => this.meshQuery.findPath(map, pointOf(from), pointOf(to), { filter }, path),
      explainRoute: (from, to) => map.explainRoute(pointOf(from), pointOf(to), { scene, filter }),
      explainSpot: (point) => map.explainSpot(point, { scene, filter }),
    };
  }

  grid(map: byway.Grid): AnyMap {
    const { region, space } = map.def();
    const cellUnder = (point: Vec3): Cell => map.cellAt(point) ?? map.nearestOpenCell(point) ?? region;
    const cellOf = (end: End): Cell => ('cell' in end ? end.cell : cellUnder(pointOf(end)));
    return {
      ...common,
      kind: 'grid',
      space,
      map,
      bounds() {
        const corners = [region.x, region.x + region.width - 1].flatMap((x) =>
          [region.y, region.y + region.height - 1].flatMap((y) => map.outline({ x, y })),
        );
        const extreme = (pick: (...numbers: number[]) => number): Vec3 => ({
          x: pick(...corners.map((it) => it.x)),
          y: pick(...corners.map((it) => it.y)),
          z: pick(...corners.map((it) => it.z)),
        });
        return { min: extreme(Math.min), max: extreme(Math.max) };
      },
      figures() {
        const info = map.info();
        return [
          ['Cells', `${region.width} × ${region.height}`],
          ['Solid', count(info.solidCells)],
          ['Weighted', count(info.weightedCells)],
          ['Islands', count(info.islands)],
        ];
      },
      draw: (drawing) => map.draw(drawing),
      place: (end) => map.position(cellOf(end)),
      findPath: (from, to, path) => this.gridQuery.findPath(map, cellOf(from), cellOf(to), { partial: true }, path),
      explainRoute: (from, to) => map.explainRoute(cellOf(from), cellOf(to)),
      explainSpot: (point) => map.explainSpot(cellUnder(point)),
    };
  }

  graph(map: byway.Graph): AnyMap {
    const nearest = (point: Vec3): Key => map.nearestPoint(point, true) ?? 0;
    const idOf = (end: End): Key => ('id' in end ? end.id : nearest(pointOf(end)));
    return {
      ...common,
      kind: 'graph',
      space: map.space,
      map,
      bounds: () => map.info().bounds,
      figures() {
        const info = map.info();
        return [
          ['Points', count(info.points)],
          ['Connections', count(info.connections)],
          ['One way', count(info.oneWayConnections)],
          ['Islands', count(info.islands)],
        ];
      },
      draw: (drawing) => map.draw(drawing),
      place: (end) => map.point(idOf(end)).position,
      findPath: (from, to, path) => this.graphQuery.findPath(map, idOf(from), idOf(to), { partial: true }, path),
      explainRoute: (from, to) => map.explainRoute(idOf(from), idOf(to)),
      explainSpot: (point) => map.explainSpot(nearest(point)),
    };
  }

  jump(map: byway.JumpMap): AnyMap {
    // Nobody clicks exactly on a floor.
    const place = (end: End): Vec3 => map.nearestPoint(pointOf(end), 1e30) ?? pointOf(end);
    return {
      ...common,
      kind: 'jump',
      space: 'flat',
      map,
      bounds: () => map.info().bounds,
      figures() {
        const info = map.info();
        return [
          ['Floors', count(info.floors)],
          ['Links', count(info.links)],
          ['Highest ledge', count(map.highestLedge())],
          ['Widest gap', count(map.widestGap(0) ?? 0)],
        ];
      },
      draw: (drawing) => map.draw(drawing),
      place,
      findPath: (from, to, path) => this.jumpQuery.findPath(map, place(from), place(to), undefined, path),
      drawRoute: (_path, drawing) => this.jumpQuery.drawRoute(map, drawing),
      explainRoute: (from, to) => map.explainRoute(place(from), place(to)),
      explainSpot: (point) => map.explainSpot(point),
    };
  }

  load(kind: MapKind, bytes: Uint8Array): AnyMap {
    switch (kind) {
      case 'mesh':
        return this.mesh(byway.NavMesh.load(bytes), 0);
      case 'grid':
        return this.grid(byway.Grid.load(bytes));
      case 'graph':
        return this.graph(byway.Graph.load(bytes));
      case 'jump':
        return this.jump(byway.JumpMap.load(bytes));
    }
  }
}
