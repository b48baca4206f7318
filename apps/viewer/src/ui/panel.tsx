// The panel at the side.
import type { MapKind } from 'byway';
import type { JSX } from 'preact';

import type { Snapshot } from '../protocol.ts';
import * as state from '../state.ts';
import { Section } from './fields.tsx';
import { Inspector } from './inspector.tsx';
import { Settings } from './settings.tsx';

const ofAgents = ['routes', 'targets', 'destinations'] as const;
const switchesOf: Record<MapKind, readonly state.Switch[]> = {
  mesh: ['level', 'ground', 'outlines', 'polygons', 'areas', 'islands', 'links', 'obstacles', ...ofAgents],
  grid: ['level', 'ground', 'outlines', 'polygons', 'areas', 'islands', ...ofAgents],
  graph: ['ground', 'outlines', 'areas', 'links'],
  jump: ['level', 'ground', 'links', ...ofAgents],
};
const otherNames: Partial<Record<MapKind, Partial<Record<state.Switch, string>>>> = {
  grid: { polygons: 'Cells', areas: 'Weights' },
  graph: { ground: 'Points', outlines: 'Connections', areas: 'Weights', links: 'One-way' },
  jump: { ground: 'Floors', links: 'Jumps' },
};

function toggle(name: state.Switch): void {
  const hidden = new Set(state.hidden.value);
  if (!hidden.delete(name)) hidden.add(name);
  state.hidden.value = hidden;
}

function Cut(): JSX.Element {
  const { up } = state.axes.value;
  const [low, high] = [state.bounds.value.min.getComponent(up), state.bounds.value.max.getComponent(up)];
  const steps = 200;
  const setCut = (step: number): number =>
    (state.cut.value = step === steps ? Infinity : low + ((high - low) * step) / steps);
  const step = state.cut.value === Infinity ? steps : ((state.cut.value - low) / (high - low)) * steps;
  return (
    <label class="row">
      <span>Cut away</span>
      <input type="range" min={1} max={steps} value={step} onInput={(it) => setCut(it.currentTarget.valueAsNumber)} />
    </label>
  );
}

function Show({ kind, space }: Snapshot): JSX.Element {
  return (
    <Section title="Show">
      <div class="chips">
        {switchesOf[kind].map((name) => (
          <button key={name} aria-pressed={!state.hidden.value.has(name)} onClick={() => toggle(name)}>
            {otherNames[kind]?.[name] ?? state.switches[name]}
          </button>
        ))}
      </div>
      {space !== 'flat' && <Cut />}
    </Section>
  );
}

function time(milliseconds: number): string {
  return milliseconds < 1
    ? `${Math.round(1000 * milliseconds)} µs`
    : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

function Figures({ figures, milliseconds }: Snapshot): JSX.Element {
  const timings = {
    'Last build': milliseconds,
    Path: state.route.value?.milliseconds,
    Step: state.frame.value?.milliseconds,
  };
  const timed = Object.entries(timings).flatMap(([name, it]) => (it ? [[name, time(it)]] : []));
  return (
    <Section title="Figures">
      <dl>
        {[...figures, ...timed].map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Panel(): JSX.Element {
  const [scene, snapshot] = [state.scene.value, state.snapshot.value];
  if (!snapshot) return <aside />;
  return (
    <aside>
      {snapshot.warnings.map((warning) => (
        <p class="warning">{warning}</p>
      ))}
      <Inspector />
      <Show {...snapshot} />
      {scene && <Settings scene={scene} snapshot={snapshot} />}
      <Figures {...snapshot} />
    </aside>
  );
}
