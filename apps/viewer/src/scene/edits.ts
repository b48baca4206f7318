// Changes to a scene that must keep its cross-references true. `owners` is each agent's entry: see Snapshot.entries.
import { entriesOf, type Item, type List } from './items.ts';
import type { Entry, Point, PointId, SceneFile } from './scene_file.ts';

export function add(scene: SceneFile, list: List, entry: Entry): Item {
  const entries = list === 'points' ? (scene.graph ??= { points: [] }).points : (scene[list] ??= []);
  return { list, index: entries.push(entry) - 1 };
}

function agentsOf(owners: readonly number[], entry: number): number[] {
  return owners.flatMap((owner, agent) => (owner === entry ? [agent] : []));
}

function forgetAgents(scene: SceneFile, gone: readonly number[], name: string | undefined): void {
  const isGone = (it: unknown): boolean => it !== undefined && (it === name || gone.includes(it as number));
  const renumbered = (it: number | string): number | string =>
    typeof it === 'number' && it > (gone[0] ?? Infinity) ? it - gone.length : it;
  if (scene.script) scene.script = scene.script.filter((cue) => !isGone(cue.agent) && !isGone(cue.follow));
  for (const entry of [...(scene.agents ?? []), ...(scene.script ?? [])]) {
    if (isGone(entry.follow)) delete entry.follow;
    if (entry.follow !== undefined) entry.follow = renumbered(entry.follow);
    if (entry.agent !== undefined) entry.agent = renumbered(entry.agent);
  }
}

const isSameId = (a: unknown, b: unknown): boolean => String(a) === String(b);

export function remove(scene: SceneFile, { list, index }: Item, owners: readonly number[]): void {
  const [gone] = entriesOf(scene, list).splice(index, 1);
  if (list === 'agents') forgetAgents(scene, agentsOf(owners, index), gone?.name);
  if (list === 'obstacles' && gone?.name && scene.script) {
    scene.script = scene.script.filter((cue) => cue.move !== gone.name && cue.remove !== gone.name);
  }
  if (list === 'points' && scene.graph?.connections) {
    const touches = ({ from, to }: { from?: unknown; to?: unknown }): boolean =>
      [from, to].some((end) => isSameId(end, gone?.id));
    scene.graph.connections = scene.graph.connections.filter((it) => !touches(it));
    if (scene.view && touches(scene.view)) {
      delete scene.view.from;
      delete scene.view.to;
    }
  }
}

/** Also where the script and other agents use the name. */
export function rename(scene: SceneFile, entry: Entry, name: string | undefined): void {
  const isAgent = scene.agents?.includes(entry);
  const keys = isAgent ? ['agent', 'follow'] : scene.obstacles?.includes(entry) ? ['move', 'remove'] : [];
  for (const other of [...(scene.agents ?? []), ...(scene.script ?? [])]) {
    for (const key of keys)
      if (name !== undefined && entry.name !== undefined && other[key] === entry.name) other[key] = name;
  }
  if (name === undefined) delete entry.name;
  else entry.name = name;
}

export function freeId(scene: SceneFile): number {
  const used = new Set(entriesOf(scene, 'points').map((point) => String(point.id)));
  let id = 1;
  while (used.has(String(id))) ++id;
  return id;
}

/** From none to two-way, to one-way, and to none again. */
export function cycleConnection(scene: SceneFile, from: PointId, to: PointId): void {
  if (!scene.graph || isSameId(from, to)) return;
  const all = (scene.graph.connections ??= []);
  const joining = all.filter((it) => [from, to].every((id) => isSameId(it.from, id) || isSameId(it.to, id)));
  scene.graph.connections = all.filter((it) => !joining.includes(it));
  const [old] = joining;
  if (!old) scene.graph.connections.push({ from, to });
  else if (old.two_way !== false) scene.graph.connections.push({ ...old, from, to, two_way: false });
}

/** Beyond this many, an order given under way replaces the entries' own, and is not written into the script. */
const mostCues = 64;

/** Sends the agents of one entry, or all. Under way the order goes into the script, so that a rewind plays it again. */
export function send(
  scene: SceneFile,
  entry: number | undefined,
  goal: Point,
  at: number,
  owners: readonly number[],
): void {
  const agents = entry === undefined ? [...owners.keys()] : agentsOf(owners, entry);
  if (at > 0 && agents.length <= mostCues) {
    (scene.script ??= []).push(...agents.map((agent) => ({ at, agent, goal })));
    return;
  }
  for (const [index, sent] of entriesOf(scene, 'agents').entries()) {
    if (entry !== undefined && index !== entry) continue;
    delete sent.follow;
    delete sent.patrol;
    delete sent.wander;
    delete sent.pause;
    sent.goal = goal;
    if (sent.block) sent.block = { ...sent.block, same_goal: true };
  }
}

export function paintCell(scene: SceneFile, x: number, y: number, symbol: string): void {
  const row = scene.grid?.rows[y];
  if (!scene.grid || row === undefined) return;
  const symbols = Array.from(row);
  symbols[x] = symbol;
  scene.grid.rows[y] = symbols.join('');
}
