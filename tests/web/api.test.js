// The JavaScript API, against closed forms.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import * as byway from 'byway';
import { addObject, bakeObject, DebugView } from 'byway/three';
import * as three from 'three';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';

assert.throws(() => new byway.Scene(), /await init/);
await byway.init();

const near = (found, wanted, tolerance = 1e-9) =>
  assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);

/** A floor from 0,0 to 20,10, with a wall from 9,0 to 11,8. From 1,2 to 19,2 is 22. */
function walled(radius = 0) {
  const scene = new byway.Scene('flat');
  scene.addBox([20, 10], { position: [10, 5] });
  scene.addBox({ x: 2, y: 8 }, { position: [10, 4], role: 'wall', layer: 'mür' });
  assert.deepEqual(scene.layers(), ['mür']);
  return byway.bake(scene, { radius });
}

test('queries give plain values, and undefined for no answer', () => {
  const [mesh, query] = [walled(), new byway.MeshQuery()];
  const path = query.findPath(mesh, [1, 2], new three.Vector2(19, 2));
  assert.equal(path.status, 'complete');
  assert.equal(path.length, 22);
  assert.deepEqual(path.corners()[1], { x: 9, y: 8, z: 0 });
  assert.equal(query.findPath(mesh, [1, 2], [4, 6], {}, path), path);
  assert.equal(path.length, 5);
  assert.equal(query.nearestPoint(mesh, [-3, 2], 1), undefined);
  assert.deepEqual([...query.nearestPoints(mesh, new Float32Array([-3, 2, 0, -9, 2, 0]), 4)], [0, 2, 0, NaN, NaN, NaN]);
  assert.equal(byway.NavMesh.load(mesh.save()).hash, mesh.hash);
});

test('a definition that comes out can go back in', () => {
  const mesh = walled();
  const id = mesh.addLink({ from: [8, 2], to: [12, 2], cost: 1, userData: 7 });
  assert.equal(new byway.MeshQuery().findPath(mesh, [1, 2], [19, 2]).links()[0].id, id);
  mesh.setLink(id, { ...mesh.link(id), cost: undefined });
  assert.equal(new byway.MeshQuery().findPath(mesh, [1, 2], [19, 2]).cost, 18);
  assert.equal(mesh.link(id).userData, 7);
});

test('wrong arguments are named, and refusals have a code', () => {
  const [mesh, query] = [walled(), new byway.MeshQuery()];
  assert.throws(() => query.findPath(mesh, [1], [2, 2]), /start\.y must be a number, but is undefined/);
  assert.throws(() => query.findPath(query, [1, 1], [2, 2]), /mesh must be a NavMesh/);
  assert.throws(() => mesh.addObstacle({ shape: 'cube' }), /def\.shape must be one of 'box'/);
  assert.throws(() => mesh.addObstacle({ postion: [1, 1] }), /no field 'postion'; its fields are shape, position/);
  assert.throws(() => mesh.addObstacle({ paint: 0.5 }), /whole number/);
  assert.throws(() => byway.NavMesh.load(new Uint8Array(9)), { name: 'BywayError', code: 'damaged_data' });
  const id = mesh.addObstacle({ position: [3, 3] });
  mesh.removeObstacle(id);
  assert.throws(() => mesh.obstacle(id), { code: 'invalid_argument', message: /stale/ });
  mesh.dispose();
  mesh.dispose();
  assert.throws(() => mesh.hash, /disposed/);
});

test('callbacks are called, last through a resume, and may throw', () => {
  const grid = new byway.Grid({ region: { x: 0, y: 0, width: 9, height: 5 }, diagonals: 'never' });
  const query = new byway.GridQuery();
  grid.fillSolid({ x: 4, y: 0, width: 1, height: 4 });
  const stepCost = (from, to) => (grid.isSolid(to) ? NaN : to.y > from.y ? 5 : 1);
  assert.equal(query.findPath(grid, [0, 0], [8, 0], { budget: 2, filter: { stepCost } }).status, 'out_of_budget');
  assert.equal(query.resume(grid, 0).cost, 8 + 4 * 5 + 4);
  const allows = () => assert.fail('from the callback');
  assert.throws(() => query.findPath(grid, [0, 0], [8, 0], { filter: { allows } }), /from the callback/);
  assert.throws(
    () => query.findPath(grid, [0, 0], [8, 0], { filter: { stepCost: () => 'far' } }),
    /what stepCost returned/,
  );
  assert.equal(query.findPath(grid, [0, 0], [8, 0]).cost, 16);
});

const openGrid = () => new byway.Grid({ region: { x: 0, y: 0, width: 9, height: 5 }, diagonals: 'never' });

test('an instance of a class serves as a definition, with its methods, but a handle does not', () => {
  class Toll {
    price = 3;
    stepCost() {
      return this.price;
    }
  }
  const query = new byway.GridQuery();
  assert.equal(query.findPath(openGrid(), [0, 0], [8, 0], { filter: new Toll() }).cost, 24);
  assert.throws(() => query.findPath(openGrid(), [0, 0], [8, 0], new byway.Path()), /options must be .* is a Path/);
});

test('a callback may search, but not with the query that called it, nor dispose of the map', () => {
  const [grid, query, other] = [openGrid(), new byway.GridQuery(), new byway.GridQuery()];
  const search = (stepCost) => query.findPath(grid, [0, 0], [8, 0], { filter: { stepCost } });
  assert.equal(search(() => other.findPath(grid, [0, 0], [1, 0], { filter: { stepCost: () => 2 } }).cost).cost, 16);
  assert.throws(() => search(() => query.findPath(grid, [0, 0], [1, 0]).cost), /needs a GridQuery of its own/);
  assert.throws(() => search(() => grid.dispose()), /cannot dispose/);
  assert.equal(search(() => 1).cost, 8);
});

test('a query whose callback refers to it is still collected', async () => {
  setFlagsFromString('--expose-gc');
  const weak = (() => {
    const query = new byway.GridQuery();
    query.findPath(openGrid(), [0, 0], [8, 0], { filter: { allows: () => query !== undefined } });
    return new WeakRef(query);
  })();
  await setImmediate();
  runInNewContext('gc')();
  assert.equal(weak.deref(), undefined);
});

test('ids of a graph keep every bit', () => {
  const [graph, far] = [new byway.Graph(), 2n ** 64n - 1n];
  graph.addPoints([{ id: 1 }, { id: far, position: [3, 4], weight: 2 }]);
  graph.connect(1, far, { twoWay: false });
  const seen = [];
  const path = new byway.GraphQuery().findPath(graph, 1, far, {
    filter: { allows: (...ids) => seen.push(...ids) > 0 },
  });
  assert.deepEqual([path.cost, path.pointIds(), seen], [10, [1, far], [1, far]]);
  assert.equal(graph.explainRoute(far, 1).cause, 'one_way');
});

test('a crowd is sent and read in batches', () => {
  const [mesh, crowd] = [walled(0.4), new byway.Crowd()];
  const rows = [1, 3, 5, 7];
  const ids = crowd.addAll(rows.map((y) => ({ position: [2, y], excludedAreas: [3, 63] })));
  crowd.setGoals(
    ids,
    rows.map((y) => [18, y]),
    0.1,
  );
  const arrivals = new Set();
  for (let i = 0; i < 600; ++i) {
    crowd.step(mesh, 1 / 30);
    for (const { kind, agent } of crowd.events()) if (kind === 'arrived') arrivals.add(agent);
  }
  assert.deepEqual(arrivals, new Set(ids));
  const positions = crowd.positions(ids);
  rows.forEach((y, i) => near(Math.hypot(positions[3 * i] - 18, positions[3 * i + 1] - y), 0, 0.5));
  assert.deepEqual(crowd.def(ids[0]).excludedAreas, [3, 63]);
  assert.throws(() => crowd.setGoals(ids, [[1, 1]]), /goals has 1 items, but must have 4/);
});

test("a step function of the game's own crosses a wider gap", () => {
  const map = new byway.JumpMap();
  map.addShapes([0, 10].map((x) => ({ box: { min: [x, -1], max: [x + 4, 0] } })));
  const step = (state, input, world) =>
    world.step({ ...state, velocity: [state.velocity.x, Math.max(state.velocity.y, -2)] }, input);
  const travels = [map.addBody({}), map.addBody({ step })].map((body) => {
    const [follower, query] = [new byway.JumpFollower(body), new byway.JumpQuery()];
    const task = byway.MoveTo.point([13, 0]);
    let state = map.stateAt([1, 0]);
    while (task.tickJumpFollower(follower) === 'running')
      state = map.step(state, follower.steer(map, query, state), body);
    return task.reason;
  });
  assert.deepEqual(travels, ['no_way', 'none']);
});

test('a step function lives as long as any copy of its map', async () => {
  setFlagsFromString('--expose-gc');
  const collect = async () => {
    await setImmediate();
    runInNewContext('gc')();
  };
  const copies = [];
  const alive = (() => {
    const step = (state) => ({ ...state, memory: [0, 0, 0, state.memory[3] + 1] });
    const map = new byway.JumpMap();
    map.addBody({ step });
    map.addBody({});
    copies.push(map.copy());
    map.dispose();
    return new WeakRef(step);
  })();
  await collect();
  assert.deepEqual(copies[0].step({ memory: [0, 0, 0, 4] }, {}).memory, [0, 0, 0, 5]);
  assert.throws(() => copies[0].step({ memory: [1] }, {}), /memory must be an array of 4/);
  copies.length = 0;
  await collect();
  assert.equal(alive.deref(), undefined);
});

test('answers survive the growth of memory', () => {
  const points = new byway.MeshQuery().randomPoints(walled(), new byway.Random(1), 2_000_000);
  near(points.filter((x, i) => i % 3 === 0 && x < 9).length / 2e6, 90 / 184, 0.002);
});

test('a three.js scene bakes with its instances, and is drawn into', () => {
  const world = new three.Scene();
  const floor = new three.Mesh(new three.PlaneGeometry(20, 20)).rotateX(-Math.PI / 2);
  const pillars = new three.InstancedMesh(new three.BoxGeometry(2, 6, 2), undefined, 2);
  [-4, 4].forEach((x, i) => pillars.setMatrixAt(i, new three.Matrix4().makeTranslation(x, 0, 0)));
  pillars.name = 'pillars';
  const view = new DebugView({ hidden: ['polygon_edge'] });
  world.add(floor, pillars, view, new LineSegments2());
  // The tops of the pillars are ground too. Each of the 112 units of edge may cost a few centimetres.
  const mesh = bakeObject(world, { radius: 0 });
  near(mesh.info().walkableArea, 400, 6);
  assert.equal(mesh.info().islands, 3);
  assert.equal(mesh.info().triangles, 2 + 2 * 12);

  const drawn = new three.Box3().setFromObject(view.show(mesh));
  near(drawn.max.y, 3, 0.01);
  near(drawn.max.x, 10, 0.05);
  assert.equal(bakeObject(world, { radius: 0 }).hash, mesh.hash);

  const scene = new byway.Scene();
  addObject(scene, world, (object) => (object === pillars ? { role: 'wall' } : true));
  near(byway.bake(scene, { radius: 0 }).info().walkableArea, 392, 6);
  scene.ignoreLayer('pillars');
  near(byway.bake(scene, { radius: 0 }).info().walkableArea, 400, 4);
});
