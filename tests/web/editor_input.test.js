// The editor's keys, strokes, history and layout.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Editor, template } from './browser.js';
import { browser, readJson, room, view, write } from './levels.js';

const walker = { position: [2, 6], goal: [18, 6], radius: 0.4, speed: 8 };

async function seek(editor, step) {
  await editor.page.getByLabel('Time').fill(String(step));
  await editor.settle();
}

test('Space plays after a click on a button, and presses one that was reached by the keyboard', async () => {
  const [editor] = await room({ agents: [walker] });
  const button = (name) => editor.page.getByRole('button', { name, exact: true });
  await editor.press('Path');
  await editor.type('Space');
  assert.equal(await button('Pause').count(), 1);
  await editor.type('Space');
  await button('Why').focus();
  await editor.type('Space');
  assert.equal(await button('Why').getAttribute('aria-pressed'), 'true');
  assert.equal(await button('Play').count(), 1);
  await editor.close();
});

test('a field keeps the keys until Escape, and Ctrl+S saves what is being typed', async () => {
  const [editor, at] = await room();
  await editor.click(at(10, 10));
  await editor.fill('Yaw', 10);
  await editor.type('ArrowUp', 'ArrowUp', 'End', 'Backspace', '5');
  const [download] = await Promise.all([editor.page.waitForEvent('download'), editor.type('Control+s')]);
  assert.equal(readJson(await download.path()).obstacles[0].yaw, 15);
  await editor.fill('Yaw', 20);
  await editor.type('Escape', 'Control+z');
  assert.deepEqual(await editor.numbers('Yaw'), [15]);
  await editor.close();
});

test('undo does not pass the selection on to something else', async () => {
  const [editor, at] = await room();
  await editor.press('Obstacle');
  await editor.click(at(4, 2));
  await editor.click(at(10, 10));
  await editor.type('Delete');
  await editor.click(at(4, 2));
  await editor.type('Control+z');
  assert.deepEqual(await editor.numbers('Position'), []);
  await editor.close();
});

test('after a rewind, the scene plays as it is now', async () => {
  const [editor, at] = await room({ agents: [walker] });
  await seek(editor, 250);
  assert.equal(await editor.text('.tally'), '1 arrived');
  await editor.click(at(18, 6).map((it) => it - 9));
  await editor.fill('Speed', 1);
  await editor.press('Rewind');
  await seek(editor, 250);
  assert.equal(await editor.text('.tally'), '1 moving');
  await editor.close();
});

test('an agent that is followed can be deleted under way', async () => {
  const agents = [
    { position: [4, 2], radius: 0.4 },
    { position: [16, 2], radius: 0.4, follow: 0, speed: 1 },
    { position: [16, 10], radius: 0.4, follow: 1, speed: 1 },
  ];
  const [editor, at] = await room({ agents });
  await seek(editor, 30);
  await editor.click(at(4, 2));
  await editor.type('Delete', '.');
  assert.equal(await editor.text('.tally'), '1 idle · 1 moving');
  const saved = readJson(await editor.save('Save scene'));
  assert.deepEqual(
    saved.agents.map((it) => it.follow),
    [undefined, 0],
  );
  await editor.close();
});

test('an obstacle is selected where the script has moved it', async () => {
  const [editor, at] = await room({
    obstacles: [{ name: 'door', circle: [10, 10, 1] }],
    agents: [walker],
    script: [{ at: 0.1, move: 'door', to: [14, 2] }],
  });
  await seek(editor, 20);
  await editor.click(at(14, 2));
  assert.equal(await editor.text('summary >> nth=0'), 'Obstacle');
  await editor.close();
});

test('a quick stroke on a grid leaves no gaps', async () => {
  const grid = { rows: Array(3).fill('.'.repeat(21)) };
  const editor = await view(write('cells.json', { byway: 1, space: '2d', view: { from: [0, 0], to: [20, 0] }, grid }));
  await editor.press('Paint');
  await editor.drag(await editor.handle('Start'), await editor.handle('Goal'));
  assert.equal(await editor.figure('Solid'), 21);
  await editor.press('Undo');
  assert.equal(await editor.figure('Solid'), 0);
  await editor.close();
});

test("a phone's window cuts no label short", async () => {
  const editor = await Editor.open(browser, template, '?example=roads', { width: 400, height: 700 });
  const cut = await editor.page
    .locator('header, header button')
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  assert.deepEqual(cut, []);
  await editor.close();
});
