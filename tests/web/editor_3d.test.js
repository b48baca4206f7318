// Editing in three dimensions, whichever axis is up.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { near, readJson, view, write } from './levels.js';
import { bywayJson } from './support.js';

const between = (a, b, share = 0.5) => a.map((it, i) => it + share * (b[i] - it));

/** A floor of 60 by 40, on which a new box is small. `along` gives the pixels of the route that crosses it. */
async function field({ up = 'y', scale = 1 } = {}) {
  const point = (x, across, height) => (up === 'y' ? [x, height, across] : [x, across, height]).map((it) => it / scale);
  const editor = await view(
    write('field.json', {
      byway: 1,
      space: '3d',
      bake: { up, scale },
      view: { from: point(10, 20, 0), to: point(50, 20, 0) },
      geometry: [{ box: [point(0, 0, -1), point(60, 40, 0)] }],
    }),
  );
  const [start, goal] = [await editor.handle('Start'), await editor.handle('Goal')];
  return [editor, (share, down = 0) => between(start, goal, share).map((it, i) => it + i * down)];
}

for (const [tool, setting] of [
  ['Obstacle', { up: 'y' }],
  ['Box', { up: 'z', scale: 0.01 }],
]) {
  test(`a small ${tool} stands on the floor, and is dragged, lifted, resized and turned, with ${setting.up} up`, async () => {
    const [editor, along] = await field(setting);
    const up = 'xyz'.indexOf(setting.up);
    const middle = async () => between(await editor.handle('Resize −x'), await editor.handle('Resize +x'));
    await editor.press(tool);
    await editor.click(along(0.5));
    const [position, size] = [await editor.numbers('Position'), await editor.numbers('Size')];
    assert.equal(position[up], size[up] / 2);
    assert.ok((await editor.route()).length > 40);

    const [x, y] = await middle();
    await editor.drag([x + 5, y], [x + 5, y + 60]);
    assert.deepEqual(await editor.numbers('Size'), size);
    assert.equal((await editor.numbers('Position'))[up], position[up]);
    assert.equal((await editor.route()).length, 40);

    const held = await middle();
    await editor.page.keyboard.down('Shift');
    await editor.drag(held, [held[0], held[1] - 30]);
    await editor.page.keyboard.up('Shift');
    assert.ok((await editor.numbers('Position'))[up] > position[up] + 1);

    const [left, right] = [await editor.handle('Resize −x'), await editor.handle('Resize +x')];
    await editor.drag(right, between(left, right, 2));
    assert.deepEqual(
      (await editor.numbers('Size')).map((it, i) => Math.sign(it - size[i])),
      [1, 0, 0],
    );

    const [corner, center] = [await editor.handle('Turn'), await middle()];
    await editor.drag(corner, between(corner, center, 2));
    assert.equal(Math.abs((await editor.numbers('Yaw'))[0]), 180);

    const [scene, baked] = [await editor.save('Save scene'), await editor.save('Save .byway')];
    assert.equal(bywayJson('info', baked).hash, bywayJson('info', scene).hash);
    await editor.close();
  });
}

test('a link lies on the floor, and is selected anywhere on its arc', async () => {
  const [editor, along] = await field();
  await editor.press('Link');
  await editor.click(along(0.1, 60));
  await editor.click(along(0.9, 60));
  const [{ from, to }] = readJson(await editor.save('Save scene')).links;
  assert.deepEqual([from[1], to[1]], [0, 0]);
  await editor.type('Escape');
  const pin = editor.page.getByTitle("Move 'from'");
  for (let down = 60; down > -60 && (await pin.count()) === 0; down -= 10) await editor.click(along(0.3, down));
  assert.equal(await pin.count(), 1);
  await editor.close();
});

test('paint costs more, and a size that is undone is no longer shown', async () => {
  const [editor, along] = await field();
  await editor.press('Paint');
  await editor.drag(along(0.4, -60), along(0.6, 60));
  assert.ok((await editor.route()).cost > 41);
  await editor.page.getByText('Sizes').click();
  await editor.press('Add a size');
  near(await editor.figure('Walkable area'), 58.4 * 38.4, 12);
  await editor.press('Undo');
  assert.ok(await editor.page.getByLabel('Size 0').isChecked());
  await editor.close();
});
