// The editor in Chromium, driven as a person would drive it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

import { newFolder, root, run } from './support.js';

export const template = join(root, 'build/release/byway-editor.html');

export function launch() {
  const executablePath = process.env.CHROMIUM ?? run('sh', ['-c', 'command -v chromium']).trim();
  return chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

export class Editor {
  complaints = [];

  static async open(browser, file, query = '', viewport = { width: 1200, height: 760 }) {
    const editor = new Editor();
    const page = (editor.page = await browser.newPage({ viewport }));
    const address = pathToFileURL(file).href + query;
    page.on('console', (it) => it.type() === 'error' && editor.complaints.push(it.text()));
    page.on('pageerror', (error) => editor.complaints.push(error.message));
    page.on(
      'request',
      (it) => it.url() === address || /^(blob|data):/.test(it.url()) || editor.complaints.push(it.url()),
    );
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(address);
    await editor.settle();
    return editor;
  }

  /** Until the worker has answered, and the page shows that. */
  async settle() {
    do {
      await this.page.locator('body[aria-busy=false]').waitFor();
      await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    } while (await this.page.locator('body[aria-busy=true]').count());
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.complaints, []);
  }

  async press(name) {
    await this.page.getByRole('button', { name, exact: true }).click();
    await this.settle();
  }

  async fill(label, value) {
    await this.page.getByLabel(label, { exact: true }).fill(String(value));
    await this.page.keyboard.press('Enter');
    await this.settle();
  }

  /** The pixel in the middle of a pin or a grip. */
  async handle(title) {
    const { x, y, width, height } = await this.page.getByTitle(title, { exact: true }).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(pixel) {
    await this.page.mouse.click(...pixel);
    await this.settle();
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
    await this.settle();
  }

  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** The numbers in a row of the panel, such as Position. */
  async numbers(label) {
    const inputs = this.page.locator(`input[type=number]:is([aria-label="${label}"], [aria-label^="${label} "])`);
    return inputs.evaluateAll((all) => all.map((it) => Number(it.value)));
  }

  async give(...files) {
    await this.page.locator('input[type=file]').setInputFiles(files);
    await this.settle();
  }

  /** Returns the path of the file. */
  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    const file = join(newFolder(), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async route() {
    const text = await this.page.getByRole('status', { name: 'Route' }).textContent();
    const [length, cost] = text.match(/[\d.]+/g)?.map(Number) ?? [];
    return { status: text.split(' ')[0], length, cost };
  }

  async figure(name) {
    const text = await this.page.locator(`dt:text-is("${name}") + dd`).textContent();
    return Number.parseFloat(text.replaceAll(',', ''));
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }
}
