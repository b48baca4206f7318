// The panel of the item that is selected.
import type { JSX } from 'preact';
import type { Vector3 } from 'three';

import { edit } from '../document.ts';
import { entryOf, move, nameOf, setBox, type Item } from '../scene/items.ts';
import type { Entry, SceneFile } from '../scene/scene_file.ts';
import * as state from '../state.ts';
import { removeSelected } from '../tools/input.ts';
import { Fields, NumberBox, Section, type Field } from './fields.tsx';

const name: Field = { key: 'name', usual: '' };
const yaw: Field = { key: 'yaw', usual: 0 };

function geometryFields(scene: SceneFile, entry: Entry, areas: string[]): Field[] {
  if (entry.tile_map) return [{ key: 'scale', usual: 1 }];
  if (scene.space === 'side')
    return [{ key: 'role', choices: ['solid', 'platform', 'ladder', 'hazard'] }, ...(entry.box ? [yaw] : [])];
  return [
    ...(entry.box ? [] : [{ key: 'scale', usual: 1 }]),
    yaw,
    { key: 'role', choices: [scene.space === '2d' ? 'floor' : 'solid', 'wall', 'paint'] },
    { key: 'area', choices: areas },
    { key: 'layer', usual: '' },
  ];
}

function fieldsOf(scene: SceneFile, { list }: Item, entry: Entry): Field[] {
  const areas = [...new Set(['ground', ...Object.keys(scene.areas ?? {})])];
  const onMesh = (...fields: Field[]): Field[] => (scene.space === 'side' ? [] : fields);
  switch (list) {
    case 'geometry':
      return geometryFields(scene, entry, areas);
    case 'obstacles':
      return [name, yaw];
    case 'links':
      return [
        name,
        { key: 'two_way', usual: true },
        { key: 'cost' },
        ...onMesh({ key: 'enabled', usual: true }, { key: 'width', usual: 0 }, { key: 'area', choices: areas }),
      ];
    case 'agents':
      return [
        name,
        { key: 'within' },
        ...onMesh(
          { key: 'radius' },
          { key: 'speed' },
          { key: 'priority', usual: 0 },
          { key: 'immovable', usual: false },
        ),
      ];
    case 'points':
      return [
        { key: 'weight', usual: 1 },
        { key: 'disabled', usual: false },
      ];
  }
}

function VectorRow({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Vector3;
  onChange: (value: Vector3) => void;
}): JSX.Element {
  const boxes = (state.axes.value.isFlat ? ['x', 'y'] : ['x', 'y', 'z']).map((axis, i) => (
    <NumberBox
      label={`${label} ${axis}`}
      value={value.getComponent(i)}
      onChange={(number) => onChange(value.clone().setComponent(i, number ?? 0))}
    />
  ));
  return (
    <div class="row vector">
      <span>{label}</span>
      {boxes}
    </div>
  );
}

export function Inspector(): JSX.Element | null {
  const [scene, item, axes] = [state.scene.value, state.selected.value, state.axes.value];
  const entry = entryOf(scene, item);
  if (!scene || !item || !entry) return null;
  const extent = state.extentOfItem(item);
  const place = extent?.center ?? (entry.position && axes.read(entry.position));
  const change = (apply: (changed: Entry) => void): void => edit((copy) => apply(entryOf(copy, item) ?? {}));
  return (
    <Section key={`${item.list} ${item.index}`} title={nameOf(entry, item)}>
      {typeof entry.model === 'string' && <p class="aside">{entry.model}</p>}
      {place && (
        <VectorRow label="Position" value={place} onChange={(to) => change((it) => move(it, to.sub(place), axes))} />
      )}
      {extent && entry.box && (
        <VectorRow
          label="Size"
          value={extent.size}
          onChange={(size) => change((it) => setBox(it, { ...extent, size }, axes))}
        />
      )}
      <Fields fields={fieldsOf(scene, item, entry)} entry={entry} locate={(copy) => entryOf(copy, item)} />
      <button onClick={removeSelected}>Delete</button>
    </Section>
  );
}
