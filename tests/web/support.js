// The built program, the example levels, and folders that go when the tests end.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const level = (name) => join(root, 'levels', name);

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'byway-web-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function run(program, words, cwd = root) {
  return execFileSync(program, words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

export const byway = (...words) => run(join(root, 'build/release/byway'), words);
export const bywayJson = (...words) => JSON.parse(byway(...words, '--json'));
