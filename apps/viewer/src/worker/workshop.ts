// The open level, and all that the page can ask about it.
import { Baker, describePathReason, FileSet, Grid, JumpMap, NavMesh, Path } from 'byway';
import type { Bounds, Cell, Explanation, Vec3 } from 'byway';

import { posesOf } from '../poses.ts';
import type { End, Finding, Frame, Route, Services, Sheet, Snapshot, SourceFile, Update } from '../protocol.ts';
import { build, dispose, type Built } from './build.ts';
import { Maps, type AnyMap } from './maps.ts';
import { Painter } from './painter.ts';
import { Player } from './player.ts';

const mostDabs = 4096;

function timed<T>(work: () => T): [T, number] {
  const start = performance.now();
  const result = work();
  return [result, performance.now() - start];
}

function originFor({ min, max }: Bounds): Vec3 {
  const middle = (low: number, high: number): number => Math.round((low + high) / 2 / 1024) * 1024;
  return { x: middle(min.x, max.x), y: middle(min.y, max.y), z: middle(min.z, max.z) };
}

function findingOf({ cause, position, message }: Explanation): Finding {
  return { position, isFine: cause === 'none', message };
}

function summaryOf(path: Path, { kind }: AnyMap): string {
  if (path.status === 'invalid') return describePathReason(path.reason);
  const [length, cost] = [path.length.toFixed(1), path.cost.toFixed(1)];
  return kind === 'jump' ? `${cost} s over ${length} units` : `length ${length}, cost ${cost}`;
}

interface Opened {
  name: string;
  built: Built;
  painter: Painter;
  player: Player | undefined;
  size: number;
  /** The map as the script has changed it, if it has. */
  changed?: { map: AnyMap; changes: number } | undefined;
}

export class Workshop implements Services {
  private files = new FileSet();
  private baker = new Baker();
  private readonly maps = new Maps();
  private readonly path = new Path();
  private current: Opened | undefined;

  open(name: string, added: SourceFile[]): Snapshot {
    const files = this.files.copy();
    const baker = new Baker();
    this.add(added, files);
    const [built, milliseconds] = timed(() =>
      build(name, { files, maps: this.maps, baker, size: 0, isHurried: false }),
    );
    const player = built.stage && new Player(built.stage);
    if (this.current) dispose(this.current.built);
    for (const old of [this.files, this.baker, this.current?.player, this.current?.changed?.map.map]) old?.dispose();
    this.files = files;
    this.baker = baker;
    this.current = { name, built, player, painter: new Painter(originFor(built.map.bounds())), size: 0 };
    return this.snapshot(milliseconds, true);
  }

  add(added: SourceFile[], files = this.files): void {
    for (const file of added) {
      if ('parts' in file) files.addModel(file.name, file.parts);
      else files.add(file.name, file.bytes);
    }
  }

  update({ text, size, hasSameSolids, isHurried }: Update): Snapshot {
    const { opened, files, maps, baker } = this;
    files.add(opened.name, new TextEncoder().encode(text));
    const [built, milliseconds] = timed(() => build(opened.name, { files, maps, baker, size, isHurried }));
    try {
      if (built.stage && opened.player) {
        opened.player.restage(built.stage);
      } else {
        const player = built.stage && new Player(built.stage);
        opened.player?.dispose();
        opened.player = player;
      }
    } catch (error) {
      dispose(built);
      throw error;
    }
    dispose(opened.built);
    Object.assign(opened, { built, size });
    this.followScript(true);
    return this.snapshot(milliseconds, !hasSameSolids);
  }

  route(from: End, to: End, wantsWhy: boolean): Route {
    const { map, path } = this;
    const [, once] = timed(() => map.findPath(from, to, path));
    // A browser's clock is too coarse for one short search, and the first also waits for its code to be compiled.
    const repeats = once < 1 ? 20 : Number(once < 200);
    const [, total] = timed(() => {
      for (let i = 0; i < repeats; ++i) map.findPath(from, to, path);
    });
    return {
      from: map.place(from),
      to: map.place(to),
      status: path.status,
      summary: summaryOf(path, map),
      picture: this.opened.painter.paint((drawing) => map.drawRoute(path, drawing)),
      milliseconds: repeats > 0 ? total / repeats : once,
      ...(wantsWhy && path.status !== 'complete' && { why: findingOf(map.explainRoute(from, to)) }),
    };
  }

  why(point: Vec3): Finding {
    return findingOf(this.map.explainSpot(point));
  }

  cellsAlong(from: Vec3, to: Vec3): Cell[] {
    const { map } = this.map;
    if (!(map instanceof Grid)) return [];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const { cellWidth, cellHeight } = map.def();
    const count = Math.min(Math.ceil(4 * Math.hypot(dx / cellWidth, dy / cellHeight)), mostDabs) + 1;
    const pointAt = (share: number): Vec3 => ({ x: from.x + share * dx, y: from.y + share * dy, z: from.z });
    return Array.from({ length: count + 1 }, (_, i) => map.cellAt(pointAt(i / count)) ?? []).flat();
  }

  seek(step: number): Frame {
    const { player } = this.opened;
    const steps = step - (player?.simulation.steps ?? 0);
    const [wentBack, milliseconds] = timed(() => player?.seek(step) ?? false);
    const frame = this.frame(steps > 0 && !wentBack ? milliseconds / steps : 0);
    return this.followScript(false) ? { ...frame, sheet: this.sheet() } : frame;
  }

  save(): Uint8Array {
    return this.opened.built.map.map.save();
  }

  private get opened(): Opened {
    if (!this.current) throw new Error('No level is open.');
    return this.current;
  }

  private get map(): AnyMap {
    return this.opened.changed?.map ?? this.opened.built.map;
  }

  /** Returns whether the map that is shown has changed. */
  private followScript(isOutdated: boolean): boolean {
    const { opened, maps } = this;
    const { kind } = opened.built.map;
    const simulation = kind === 'mesh' || kind === 'jump' ? opened.player?.simulation : undefined;
    const changes = simulation?.mapChanges ?? 0;
    if (!isOutdated && changes === (opened.changed?.changes ?? 0)) return false;
    opened.changed?.map.map.dispose();
    opened.changed = undefined;
    if (simulation && changes > 0) {
      const map =
        kind === 'jump'
          ? maps.jump(simulation.jumpMap())
          : maps.mesh(simulation.mesh(), opened.size, opened.built.scene);
      opened.changed = { map, changes };
    }
    return true;
  }

  private sheet(): Sheet {
    const { map } = this;
    return { picture: this.opened.painter.paint((drawing) => map.draw(drawing)), obstacles: map.obstacles() };
  }

  private frame(milliseconds: number): Frame {
    const { player, painter } = this.opened;
    return {
      step: player?.simulation.steps ?? 0,
      poses: posesOf(player?.simulation.agents() ?? [], painter.origin),
      picture: painter.paint((drawing) => player?.simulation.draw(drawing)),
      milliseconds,
    };
  }

  private snapshot(milliseconds: number, wantsSolids: boolean): Snapshot {
    const { built, painter, player } = this.opened;
    const { map, level, scene, advice } = built;
    const mesh = map.map instanceof NavMesh ? map.map : undefined;
    return {
      kind: map.kind,
      space: map.space,
      yDown:
        level?.isYDown ??
        mesh?.settings().yDown ??
        (map.map instanceof JumpMap ? map.map.def().yDown : map.kind === 'grid'),
      origin: painter.origin,
      bounds: map.bounds(),
      ...(wantsSolids && { solids: painter.paint((drawing) => scene?.draw(drawing)) }),
      sheet: this.sheet(),
      sizes: mesh?.sizes() ?? [],
      areas: mesh?.areas() ?? [],
      layers: scene?.layers() ?? [],
      figures: map.figures(),
      warnings: [...(advice ? [advice] : []), ...(level?.warnings() ?? [])],
      milliseconds,
      entries: Array.from(level?.agentEntries() ?? []),
      rate: player?.simulation.rate ?? 60,
      plannedSteps: player?.simulation.plannedSteps ?? 0,
      frame: this.frame(0),
    };
  }
}
