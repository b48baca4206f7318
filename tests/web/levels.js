// Small levels, open in the editor. The tests of one file share a browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';

import { Editor, launch } from './browser.js';
import { byway, newFolder } from './support.js';

export const browser = await launch();
after(() => browser.close());
export const folder = newFolder();

export const near = (found, wanted, tolerance) =>
  assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

export function write(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

export function view(input, ...flags) {
  byway('view', input, '-o', join(folder, 'page.html'), ...flags);
  return Editor.open(browser, join(folder, 'page.html'));
}

/** A room of 20 by 12 with a crate at 10,10. The pins of its route tell which pixel a point is at. */
export async function room(more = {}) {
  const editor = await view(
    write('room.json', {
      byway: 1,
      space: '2d',
      view: { from: [2, 6], to: [18, 6] },
      geometry: [
        {
          box: [
            [0, 0],
            [20, 12],
          ],
        },
      ],
      obstacles: [
        {
          box: [
            [9, 8],
            [11, 12],
          ],
        },
      ],
      ...more,
    }),
  );
  const [[left, middle], [right]] = [await editor.handle('Start'), await editor.handle('Goal')];
  const scale = (right - left) / 16;
  return [editor, (x, y) => [left + (x - 2) * scale, middle - (y - 6) * scale]];
}
