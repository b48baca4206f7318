// The packed tarball, as a user gets it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { bywayJson, level, newFolder, root, run } from './support.js';

const folder = newFolder();

function runThere(name, text) {
  writeFileSync(join(folder, name), text);
  return run('node', [name], folder);
}

before(() => {
  const tarball = run('npm', ['pack', '--silent', '--workspace', 'byway', '--pack-destination', folder]).trim();
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', '--prefix', folder, tarball], folder);
});

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'bindings/js/README.md'), 'utf8'));

test("the README's program finds the way round the wall", () => {
  const [status, length] = runThere('first.mjs', example).split(/\s+/);
  assert.equal(status, 'complete');
  // From -8,1 to the wall's corner at -0.5,4, along its end, and down again, with the radius to spare.
  const taut = 2 * Math.hypot(7.5, 3) + 1;
  assert.ok(Number(length) > taut && Number(length) < taut + 0.5, length);
});

test('its types take that program, and refuse wrong ones', () => {
  const wrong = `
    // @ts-expect-error
    query.findPath(scene, [0, 0, 0], [1, 0, 1]);
    // @ts-expect-error
    bake(scene, { raduis: 1 });
    // @ts-expect-error
    mesh.removeObstacle(mesh.addLink({}));`;
  writeFileSync(join(folder, 'typed.mts'), example + wrong);
  run(
    join(root, 'node_modules/.bin/tsc'),
    ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'typed.mts'],
    folder,
  );
});

for (const name of ['demo', 'door', 'hops', 'yard', 'crossing', 'cliffs']) {
  test(`${name} bakes and runs to the native hashes`, () => {
    const file = level(`${name}.json`);
    const program = `
      import { readFileSync } from 'node:fs';
      import { FileSet, init, Level, Simulation } from 'byway';
      await init();
      const files = new FileSet();
      files.add('level.json', readFileSync(${JSON.stringify(file)}));
      const level = Level.read('level.json', { files });
      const map = level.kind === 'jump' ? level.makeJumpMap() : level.bake();
      if (level.kind === 'jump') map.addBody(level.body());
      let run;
      if (level.agentEntries().length > 0) {
        run = level.kind === 'jump' ? Simulation.startSide(level, map) : Simulation.start(level, map);
        run.step(run.plannedSteps);
      }
      console.log(JSON.stringify({ bake: map.hash, run: run?.hash }));`;
    const hashes = JSON.parse(runThere('hashes.mjs', program));
    assert.equal(hashes.bake, bywayJson('info', file).hash);
    assert.equal(hashes.run, JSON.parse(readFileSync(file)).agents && bywayJson('sim', file).hash);
  });
}

test('the WebAssembly file is under 1 MB with gzip', (t) => {
  const size = gzipSync(readFileSync(join(folder, 'node_modules/byway/dist/byway.wasm'))).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 1e6);
});
