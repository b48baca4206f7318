// The code of docs/javascript.md, taken from the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, run } from './support.js';

const page = readFileSync(join(root, 'docs/javascript.md'), 'utf8');
const blocks = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const imports = /^import .*/gm;

// What the page takes for granted. Its model is a floor of 6 by 6.
const context = `
  import { FileSet, Level } from 'byway';
  import { modelOf } from 'byway/three';
  import * as THREE from 'three';

  const gltf = { scene: new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(6, 1, 6))) };
  const threeScene = new THREE.Scene();
  const sceneBytes = new TextEncoder().encode('{"byway": 1, "space": "3d", "geometry": [{"model": "castle.glb"}]}');
  const cheer = () => {};
`;

test("the manual's code runs", () => {
  const [first, ...others] = blocks.map((code) => code.replace(imports, ''));
  // The later blocks use the first one's path and crowd, and each makes a mesh of its own.
  const scoped = others.map((code) => `{\n${code}\nconsole.log('area', mesh.info().walkableArea);\n}`);
  const program = [...blocks.join('').match(imports), context, first, ...scoped].join('\n');
  const printed = run('node', ['--input-type=module', '--eval', program]);

  const [status, length] = printed.split(/\s+/);
  assert.equal(status, 'complete');
  assert.ok(Math.abs(length - Math.hypot(16, 16)) < 0.01, length);
  const areas = [...printed.matchAll(/^area (.*)/gm)].map(([, area]) => Number(area));
  assert.equal(areas.length, others.length);
  for (const area of areas) assert.ok(Math.abs(area - (6 - 2 * 0.4) ** 2) < 0.5, `${area}`);
});
