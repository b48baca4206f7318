// From a file to its map.
import { JumpMap, Level, NavMesh, savedKind, withJump, type Baker, type FileSet, type Scene } from 'byway';

import { messageOf } from '../protocol.ts';
import type { AnyMap, Maps } from './maps.ts';
import type { Stage } from './player.ts';

export interface Built {
  map: AnyMap;
  /** A baked file has none of these. */
  level?: Level;
  scene?: Scene;
  /** Only if there are agents. */
  stage?: Stage;
  advice?: string | undefined;
}

export interface Means {
  files: FileSet;
  maps: Maps;
  baker: Baker;
  size: number;
  isHurried: boolean;
}

function bake(level: Level, { baker, isHurried }: Means): NavMesh {
  const settings = { ...level.settings(), moreSizes: level.sizes(), landmarks: !isHurried };
  // A level with no ground yet must open, or its scale or its up axis could not be mended.
  return level.bake(settings, { allowEmpty: true }, baker);
}

function jumpMapOf(level: Level): JumpMap {
  const map = level.makeJumpMap();
  const tile = level.tileSize || 1;
  const usual = { width: 0.6 * tile, height: 0.9 * tile, runSpeed: 6 * tile };
  map.addBody(level.body() ?? withJump(usual, 3 * tile, 5 * tile, map.def().rate));
  return map;
}

function mapOf(level: Level, means: Means): Built {
  const { maps } = means;
  switch (level.kind) {
    case 'grid':
      return { map: maps.grid(level.makeGrid()) };
    case 'graph':
      return { map: maps.graph(level.makeGraph()) };
    case 'jump':
      return { map: maps.jump(jumpMapOf(level)) };
    case 'mesh': {
      const mesh = bake(level, means);
      const scene = level.scene();
      const { min, max } = scene.bounds();
      if (min.x >= max.x && !mesh.isEmpty) return { map: maps.mesh(mesh, means.size) };
      const advice = scene.check(level.settings()) ?? (mesh.isEmpty ? 'No ground fits this body.' : undefined);
      return { map: maps.mesh(mesh, means.size, scene), scene, advice };
    }
  }
}

export function build(name: string, means: Means): Built {
  if (name.toLowerCase().endsWith('.byway')) {
    const bytes = means.files.bytes(name);
    try {
      return { map: means.maps.load(savedKind(bytes) ?? 'mesh', bytes) };
    } catch (error) {
      throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
    }
  }
  const level = Level.read(name, { files: means.files });
  const built = { ...mapOf(level, means), level };
  if (level.agentEntries().length === 0) return built;
  // Agents on a grid walk on the mesh of it.
  const { map } = built.map;
  return {
    ...built,
    stage: { level, map: map instanceof NavMesh || map instanceof JumpMap ? map : bake(level, means) },
  };
}

export function dispose({ map, level, scene, stage }: Built): void {
  for (const handle of [map.map, level, scene, stage?.map]) handle?.dispose();
}
