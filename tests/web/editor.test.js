// The editor. Each test also fails on a console error or a network request.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { Editor, template } from './browser.js';
import { browser, folder, near, readJson, room, view, write } from './levels.js';
import { byway, bywayJson, level } from './support.js';

test('every example opens by its name, with the route that the program finds, and plays', async (t) => {
  const first = await Editor.open(browser, template);
  const names = await first.page
    .locator('[aria-label=Examples] option:enabled')
    .evaluateAll((all) => all.map((it) => it.value));
  await first.close();
  assert.ok(names.length >= 10);
  for (const name of names) {
    await t.test(name, async () => {
      const editor = await Editor.open(browser, template, `?example=${name}`, { width: 900, height: 560 });
      const { view: shown, agents, space } = readJson(level(`${name}.json`));
      const path = bywayJson('path', level(`${name}.json`), '--from', String(shown.from), '--to', String(shown.to));
      const route = await editor.route();
      assert.equal(await editor.text('h1'), shown.title);
      assert.equal(route.status, path.status);
      near(space === 'side' ? route.length : route.cost, path.cost, 0.06);
      if (agents) {
        await editor.press('Step');
        assert.match(await editor.text('footer'), /0\.0[23] s.*moving/);
      }
      await editor.close();
    });
  }
});

test('two clicks give a path, and one says why a spot is not walkable', async () => {
  const [editor, at] = await room();
  await editor.press('Path');
  await editor.click(at(1, 1));
  await editor.click(at(4, 5));
  assert.deepEqual(await editor.route(), { status: 'complete', length: 5, cost: 5 });
  await editor.drag(at(4, 5), at(13, 6));
  near((await editor.route()).length, 13, 0.11);
  await editor.press('Why');
  await editor.click(at(10, 10));
  assert.match(await editor.text('[role=note]'), /an obstacle is in the way/);
  await editor.close();
});

test('the route follows an obstacle that is dragged and resized, and undo takes that back', async () => {
  const [editor, at] = await room();
  assert.equal((await editor.route()).length, 16);
  await editor.drag(at(10, 10), at(10, 6));
  near((await editor.route()).length, 2 * Math.hypot(7, 2) + 2, 0.06);
  await editor.drag(await editor.handle('Resize +y'), at(10, 12));
  await editor.drag(await editor.handle('Resize −y'), at(10, 0));
  assert.equal((await editor.route()).status, 'partial');
  assert.match(await editor.text('[role=note]'), /obstacle/);
  for (let i = 0; i < 3; ++i) await editor.press('Undo');
  assert.equal((await editor.route()).length, 16);
  await editor.press('Redo');
  assert.ok((await editor.route()).length > 16);
  await editor.close();
});

test('boxes, paint, links and settings change the mesh, and what is saved opens again', async () => {
  const [editor, at] = await room();
  await editor.press('Paint');
  await editor.drag(at(4, 0), at(6, 12));
  assert.equal((await editor.route()).cost, 16 + 2 * 2);
  await editor.press('Box');
  await editor.drag(at(13, 0), at(14, 12));
  assert.equal(await editor.figure('Islands'), 2);
  await editor.press('Link');
  await editor.click(at(12, 6));
  await editor.click(at(15, 6));
  await editor.fill('Cost', 1);
  await editor.fill('Radius', 0.5);
  assert.deepEqual(await editor.route(), { status: 'complete', length: 16, cost: 18 });

  const [scene, baked] = [await editor.save('Save scene'), await editor.save('Save .byway')];
  assert.equal(bywayJson('info', baked).hash, bywayJson('info', scene).hash);
  const area = await editor.figure('Walkable area');
  for (const file of [baked, scene]) {
    await editor.page.getByLabel('Examples').selectOption('roads');
    await editor.settle();
    await editor.give(file);
    assert.equal(await editor.figure('Walkable area'), area);
  }
  assert.equal((await editor.route()).cost, 18);
  await editor.close();
});

test('an agent is put down, sent, played to its goal and rewound', async () => {
  const [editor, at] = await room();
  await editor.press('Agent');
  await editor.click(at(3, 3));
  await editor.fill('Speed', 12);
  assert.equal(await editor.text('.tally'), '1 idle');
  await editor.press('Send');
  await editor.click(at(17, 3));
  await editor.page.getByText('1 arrived').waitFor();
  await editor.click(at(3, 9));
  await editor.page.getByText('1 moving').waitFor();
  await editor.page.getByText('1 arrived').waitFor();
  await editor.press('Pause');
  await editor.press('Step back');
  assert.equal(await editor.text('.tally'), '1 arrived');
  await editor.press('Rewind');
  assert.match(await editor.text('footer'), /0\.00 s1 moving/);

  const scene = await editor.save('Save scene');
  near(readJson(scene).script[0].goal[1], 9, 0.05);
  assert.equal(bywayJson('sim', scene, '--seconds', '60').arrived, 1);
  await editor.close();
});

test('a model is opened or added, and its layers can be ignored', async () => {
  const slab = write(
    'slab.obj',
    'o floor\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\no deck\nv 0 5 0\nv 0 5 4\nv 4 5 4\nv 4 5 0\nf 5 6 7 8\n',
  );
  const exported = join(folder, 'ground.glb');
  byway('export', slab, '-o', exported, '--radius', '0', '--scale', '3');
  const editor = await view(slab, '--radius', '0');
  const areaOf = (...flags) => Math.round(bywayJson('info', slab, '--radius', '0', ...flags).walkable_area);
  assert.equal(await editor.figure('Walkable area'), areaOf());
  await editor.page.getByText('Layers').click();
  await editor.page.getByLabel('deck').uncheck();
  await editor.settle();
  assert.equal(await editor.figure('Walkable area'), areaOf('--ignore', 'deck'));
  await editor.give(exported);
  await editor.press('Add to this scene');
  near(await editor.figure('Walkable area'), 9 * 116, 20);
  await editor.give(exported);
  await editor.press('Open as a level');
  assert.equal(await editor.figure('Triangles'), bywayJson('info', exported).triangles);
  await editor.close();
});

test('a bad file or a bad edit is explained, and the scene stays', async () => {
  const [editor] = await room();
  const bad = {
    'cut.json': ['{"byway": 1, "space": "2d", "geometry": [', /cut\.json.*line 1/],
    'typo.json': ['{"byway": 1, "space": "2d", "geometri": []}', /did you mean 'geometry'/],
    'empty.byway': ['', /empty\.byway/],
    'noise.glb': ['glTF but not really', /noise\.glb cannot be read/],
    'remote.gltf': [
      '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "data/remote.bin", "byteLength": 36}]}',
      /needs remote\.bin/,
    ],
    'notes.txt': ['hello', /notes\.txt.*extension/],
  };
  for (const [name, [content, words]] of Object.entries(bad)) {
    await editor.give(write(name, content));
    assert.match(await editor.text('[role=alert]'), words);
    assert.equal(await editor.text('.file'), 'room.json');
  }
  await editor.fill('Radius', -1);
  assert.match(await editor.text('[role=alert]'), /radius/);
  assert.equal(await editor.page.getByLabel('Radius', { exact: true }).inputValue(), '');
  await editor.fill('Radius', 0.5);
  assert.equal((await editor.route()).length, 16);
  await editor.close();
});

test("names from users' files stay text", async () => {
  const name = '</script><img src=x onerror=console.error(1)><!--';
  const [editor] = await room({
    view: { from: [2, 6], to: [18, 6], title: name, note: name },
    areas: { [name]: 2 },
    geometry: [
      {
        box: [
          [0, 0],
          [20, 12],
        ],
        layer: name,
      },
    ],
  });
  assert.equal(await editor.text('h1'), name);
  assert.equal(await editor.page.getByText(name, { exact: true }).count(), 4);
  assert.equal(await editor.page.locator('img').count(), 0);
  await editor.close();
});

test('cells are painted, and points added and joined', async () => {
  const grid = await view(
    write('cells.json', {
      byway: 1,
      space: '2d',
      view: { from: [0, 0], to: [8, 0] },
      grid: { rows: Array(3).fill('.........'), diagonals: 'never' },
    }),
  );
  const [[left, y], [right]] = [await grid.handle('Start'), await grid.handle('Goal')];
  await grid.press('Paint');
  await grid.click([(left + right) / 2, y]);
  assert.equal((await grid.route()).cost, 10);
  await grid.close();

  const points = [
    { id: 1, position: [0, 0] },
    { id: '18446744073709551615', position: [32, 0] },
  ];
  const graph = await view(
    write('points.json', { byway: 1, space: '2d', view: { from: 1, to: points[1].id }, graph: { points } }),
  );
  const [start, goal] = [await graph.handle('Start'), await graph.handle('Goal')];
  assert.equal((await graph.route()).status, 'partial');
  await graph.press('Link');
  await graph.click(start);
  await graph.click(goal);
  assert.deepEqual(await graph.route(), { status: 'complete', length: 32, cost: 32 });
  await graph.close();
});
