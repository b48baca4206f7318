// Where levels come from: the page itself, the gallery, and the user's files.
import { signal } from '@preact/signals';
import examples from 'built:examples';

import { ask } from './backend.ts';
import { fromBase64 } from './base64.ts';
import { edit, open, saved } from './document.ts';
import { extensionOf, readModel } from './models.ts';
import type { SourceFile } from './protocol.ts';
import { add } from './scene/edits.ts';
import { parseScene, type SceneFile } from './scene/scene_file.ts';
import * as state from './state.ts';

/** As `byway view` writes it. */
export interface PackedLevel {
  name: string;
  files: { name: string; base64: string }[];
}

export const gallery = examples;
/** Models that have been dropped on a scene, while the user chooses what is to become of them. */
export const offered = signal<SourceFile[]>();

function openPacked({ name, files }: PackedLevel, example?: string): Promise<void> {
  return open(
    name,
    files.map((file) => ({ name: file.name, bytes: fromBase64(file.base64) })),
    example,
  );
}

export function hasUnsavedWork(): boolean {
  return state.scene.value !== saved.value;
}

function mayLeave(): boolean {
  return !hasUnsavedWork() || confirm('The scene has changes that are not saved. Leave it?');
}

export function openExample(id: string): Promise<void> {
  return state.attempt(async () => {
    const example = gallery.find((it) => it.id === id);
    if (!example) throw new Error(`There is no example '${id}'. There are: ${gallery.map((it) => it.id).join(', ')}.`);
    if (mayLeave()) await openPacked(example.level, id);
  });
}

/** The example that the address names, or else the level in the page, or else the first example. */
export async function openFirst(): Promise<void> {
  const wanted = new URLSearchParams(location.search).get('example');
  const inside = JSON.parse(document.getElementById('byway-level')?.textContent ?? 'null') as PackedLevel | null;
  if (wanted !== null) await openExample(wanted);
  else if (inside) await state.attempt(() => openPacked(inside));
  if (state.opened.value) return;
  const complaint = state.problem.value;
  await openExample(gallery[0]?.id ?? '');
  state.problem.value ??= complaint;
}

const isModel = ({ name }: SourceFile): boolean => /\.(obj|gltf|glb|fbx|ply|stl)$/i.test(name);
const isTileMap = ({ name }: SourceFile): boolean => /\.(ldtk|tmj|tmx|json)$/i.test(name);
/** A tileset, which may come with its map, has none. */
const hasLayers = (file: SourceFile): boolean =>
  'bytes' in file && /"(layers|levels)"/.test(new TextDecoder().decode(file.bytes));

function openWrapped(name: string, scene: Omit<SceneFile, 'byway'>, files: SourceFile[]): Promise<void> {
  const stem = name.replace(/\.[^.]*$/, '');
  const wrapper = extensionOf(name) === 'json' ? `${stem}.scene.json` : `${stem}.json`;
  const bytes = new TextEncoder().encode(JSON.stringify({ byway: 1, ...scene }));
  return open(wrapper, [...files, { name: wrapper, bytes }]);
}

async function openAny(files: SourceFile[]): Promise<void> {
  const scene = files.find((file) => extensionOf(file.name) === 'json' && 'bytes' in file && parseScene(file.bytes));
  const models = files.filter(isModel);
  const map = files.find((file) => isTileMap(file) && hasLayers(file));
  if (scene) {
    await open(scene.name, files);
  } else if (models[0]) {
    await openWrapped(models[0].name, { space: '3d', geometry: models.map((it) => ({ model: it.name })) }, files);
  } else if (map) {
    await openWrapped(map.name, { space: '2d', y_down: true, geometry: [{ tile_map: map.name }] }, files);
  } else if (files[0]) {
    await open((files.find(isTileMap) ?? files[0]).name, files);
  }
}

export function openAsLevel(files: SourceFile[]): Promise<void> {
  offered.value = undefined;
  return state.attempt(async () => {
    if (mayLeave()) await openAny(files);
  });
}

export function addToScene(files: SourceFile[]): Promise<void> {
  offered.value = undefined;
  return state.attempt(async () => {
    await ask('add', files);
    edit((scene) => {
      for (const { name } of files.filter(isModel)) state.selected.value = add(scene, 'geometry', { model: name });
    });
  });
}

/** A scene may come with the models that it names, and a glTF file with its buffers. */
export function receive(chosen: readonly File[]): Promise<void> {
  return state.attempt(async () => {
    const files: SourceFile[] = [];
    for (const file of chosen) {
      const parts = await readModel(file, chosen);
      files.push(
        parts ? { name: file.name, parts } : { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) },
      );
    }
    const mayBeAdded = state.scene.value?.space === '3d' && files.some(isModel) && !files.some(isTileMap);
    if (mayBeAdded) offered.value = files;
    else if (files.length > 0) await openAsLevel(files);
  });
}
