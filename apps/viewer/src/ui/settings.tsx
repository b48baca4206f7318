// The panels that change the scene as a whole: its body, sizes, areas and layers.
import type { JSX } from 'preact';

import { edit, rebuild } from '../document.ts';
import type { Snapshot } from '../protocol.ts';
import type { SceneFile } from '../scene/scene_file.ts';
import * as state from '../state.ts';
import { choose } from '../tools/tools.ts';
import { areaColour, colours, storeyColour, weightColour } from '../view/palette.ts';
import { Fields, NumberBox, Section, type Field } from './fields.tsx';
import { IconButton } from './icons.tsx';

interface Props {
  scene: SceneFile;
  snapshot: Snapshot;
}

function MeshBody({ scene }: Props): JSX.Element {
  // Sliders must not change their range under the hand, so it follows the level and not the body.
  const size = state.bounds.value.max.distanceTo(state.bounds.value.min);
  const flat: Field[] = [{ key: 'radius', usual: 0, range: [0, 2 ** Math.round(Math.log2(size / 24))] }];
  const solid: Field[] = [
    { key: 'radius', usual: 0.4, range: [0, 2] },
    { key: 'height', usual: 1.8, range: [0.5, 4.5] },
    { key: 'climb', usual: 0.4, range: [0, 1.5] },
    { key: 'slope', usual: 45, range: [0, 85] },
  ];
  const more: Field[] = [{ key: 'scale', usual: 1 }, { key: 'cell' }, { key: 'tile' }, { key: 'min_island' }];
  const upright: Field[] = [
    { key: 'up', label: 'Up axis', choices: ['y', 'z'] },
    { key: 'two_sided', usual: false },
  ];
  const target = { entry: scene.bake, locate: (copy: SceneFile) => (copy.bake ??= {}) };
  return (
    <>
      <Section title="Body">
        <Fields fields={scene.space === '2d' ? flat : solid} {...target} />
      </Section>
      <Section title="Bake" isClosed>
        <Fields fields={scene.space === '2d' ? more : [...more, ...upright]} {...target} />
      </Section>
    </>
  );
}

function Sizes({ scene, snapshot }: Props): JSX.Element {
  const show = (size: number): void => {
    state.shownSize.value = size;
    void rebuild();
  };
  const addSize = (): void => {
    const radius = 2 * (snapshot.sizes.at(-1)?.radius ?? 0) || 0.4 * state.unit.value;
    edit((copy) => (state.shownSize.value = (copy.sizes ??= []).push({ radius })));
  };
  const rows = snapshot.sizes.map((body, size) => {
    const entry = scene.sizes?.[size - 1];
    const fields = [
      { key: 'radius', label: `Radius ${size}`, usual: body.radius },
      { key: 'height', label: `Height ${size}`, usual: body.height },
    ];
    return (
      <>
        <div class="row">
          <label class="choice">
            <input type="radio" name="size" checked={size === state.shownSize.value} onChange={() => show(size)} />
            Size {size}, radius {body.radius}
          </label>
          {entry && (
            <IconButton
              icon="close"
              label={`Remove size ${size}`}
              onClick={() =>
                edit((copy) => {
                  copy.sizes?.splice(size - 1, 1);
                  state.shownSize.value = 0;
                })
              }
            />
          )}
        </div>
        {entry && (
          <Fields
            fields={fields.slice(0, scene.space === '2d' ? 1 : 2)}
            entry={entry}
            locate={(copy) => copy.sizes?.[size - 1]}
          />
        )}
      </>
    );
  });
  return (
    <Section title="Sizes" isClosed>
      {rows}
      <button onClick={addSize}>Add a size</button>
    </Section>
  );
}

function Brush({
  value,
  label,
  colour,
  isUsual,
}: {
  value: string;
  label: string;
  colour: string;
  isUsual: boolean;
}): JSX.Element {
  const take = (): void => {
    state.brush.value = value;
    choose('paint');
  };
  const isChosen = state.brush.value === undefined ? isUsual : state.brush.value === value;
  return (
    <label class="choice">
      <input type="radio" name="brush" checked={isChosen} onClick={take} />
      <i class="swatch" style={{ background: colour }} />
      {label}
    </label>
  );
}

function Areas({ scene, snapshot }: Props): JSX.Element {
  const setCost = (name: string, cost = 1): void => edit((copy) => (copy.areas = { ...copy.areas, [name]: cost }));
  const rows = snapshot.areas.map(({ name, cost }, area) =>
    area > 0 && Object.hasOwn(scene.areas ?? {}, name) ? (
      <div class="row" key={name}>
        <Brush value={name} label={name} colour={areaColour(area).getStyle()} isUsual={area === 1} />
        <NumberBox label={`Cost of ${name}`} value={cost} usual={1} onChange={(it) => setCost(name, it)} />
      </div>
    ) : null,
  );
  const addArea = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const name = currentTarget.value.trim();
    currentTarget.value = '';
    if (name !== '') setCost((state.brush.value = name), 2);
  };
  return (
    <Section title="Areas and their costs" isClosed={state.tool.value !== 'paint'}>
      {rows}
      <input type="text" aria-label="New area" placeholder="Name a new area" onChange={addArea} />
    </Section>
  );
}

function Layers({ scene, snapshot }: Props): JSX.Element | null {
  const mostShown = 500;
  const ignored = scene.bake?.ignore ?? [];
  const toggle = (layer: string): void =>
    edit(
      (copy) =>
        ((copy.bake ??= {}).ignore = ignored.includes(layer)
          ? ignored.filter((it) => it !== layer)
          : [...ignored, layer]),
    );
  if (snapshot.layers.length === 0) return null;
  return (
    <Section title="Layers" isClosed>
      {snapshot.layers.slice(0, mostShown).map((layer) => (
        <label class="choice" key={layer}>
          <input type="checkbox" checked={!ignored.includes(layer)} onChange={() => toggle(layer)} />
          {layer}
        </label>
      ))}
      {snapshot.layers.length > mostShown && <p class="aside">and {snapshot.layers.length - mostShown} more</p>}
    </Section>
  );
}

function Cells({ scene }: Props): JSX.Element | null {
  if (!scene.grid) return null;
  const plain = storeyColour(0);
  const setWeight = (symbol: string, weight = 1): void =>
    edit(({ grid }) => grid && (grid.weights = { ...grid.weights, [symbol]: weight }));
  const rules: Field[] = [
    { key: 'diagonals', choices: ['only_if_no_obstacles', 'at_least_one_walkable', 'always', 'never'] },
  ];
  return (
    <Section title="Cells">
      <Brush value="#" label="Solid" colour={`#${colours.flatWall.toString(16)}`} isUsual />
      <Brush value="." label="Open" colour={plain.getStyle()} isUsual={false} />
      {Object.entries(scene.grid.weights ?? {}).map(([symbol, weight]) => (
        <div class="row" key={symbol}>
          <Brush
            value={symbol}
            label={`Weight of “${symbol}”`}
            colour={weightColour(weight).getStyle()}
            isUsual={false}
          />
          <NumberBox label={`Weight of ${symbol}`} value={weight} usual={1} onChange={(it) => setWeight(symbol, it)} />
        </div>
      ))}
      <Fields fields={rules} entry={scene.grid} locate={(copy) => copy.grid} />
    </Section>
  );
}

const jumperFields: Field[] = [
  { key: 'width', usual: 0.6 },
  { key: 'height', usual: 1.6 },
  { key: 'run_speed', usual: 6 },
  { key: 'jump_speed', usual: 12 },
  { key: 'gravity', usual: 30 },
  { key: 'air_jumps', usual: 0 },
  { key: 'ground_acceleration' },
  { key: 'air_acceleration' },
];

export function Settings(props: Props): JSX.Element | null {
  switch (props.snapshot.kind) {
    case 'mesh':
      return (
        <>
          <MeshBody {...props} />
          <Sizes {...props} />
          <Areas {...props} />
          <Layers {...props} />
        </>
      );
    case 'grid':
      return <Cells {...props} />;
    case 'jump':
      return (
        <Section title="Body">
          <Fields fields={jumperFields} entry={props.scene.body} locate={(copy) => (copy.body ??= {})} />
        </Section>
      );
    case 'graph':
      return null;
  }
}
