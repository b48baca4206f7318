// The bars round the view: files above, tools at the side, and time below.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

import { future, past, redo, saveMap, saveScene, undo } from '../document.ts';
import { gallery, hasUnsavedWork, openExample, receive } from '../files.ts';
import { seek, stepBy } from '../playback.ts';
import { poseLength } from '../poses.ts';
import * as state from '../state.ts';
import { choose, tools } from '../tools/tools.ts';
import { Icon, IconButton } from './icons.tsx';

function Gallery(): JSX.Element {
  const pick = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    void openExample(currentTarget.value);
    currentTarget.value = '';
  };
  return (
    <select aria-label="Examples" value="" onChange={pick}>
      <option value="" disabled>
        Examples
      </option>
      {gallery.map(({ id, title }) => (
        <option value={id}>{title}</option>
      ))}
    </select>
  );
}

export function TopBar(): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    void receive([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  };
  return (
    <header>
      <strong class="brand">
        <Icon name="path" />
        Byway
      </strong>
      <span class="file">
        {state.opened.value?.name}
        {hasUnsavedWork() && <em> · edited</em>}
      </span>
      <IconButton icon="undo" label="Undo" disabled={past.value.length === 0} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={future.value.length === 0} onClick={redo} />
      <Gallery />
      <input ref={chooser} type="file" multiple hidden onChange={take} />
      <button onClick={() => chooser.current?.click()}>Open…</button>
      <button disabled={!state.opened.value} onClick={() => void saveMap()}>
        Save .byway
      </button>
      <button class="main" disabled={!state.scene.value} onClick={saveScene}>
        Save scene
      </button>
    </header>
  );
}

export function ToolBar(): JSX.Element {
  const suited = Object.entries(tools).filter(([, tool]) => tool.suits(state.scene.value));
  return (
    <nav aria-label="Tools">
      {suited.map(([name, { label, key }]) => (
        <button
          key={name}
          title={`${label} (${key.toUpperCase()})`}
          aria-pressed={state.tool.value === name}
          onClick={() => choose(name as state.Tool)}
        >
          <Icon name={name as state.Tool} />
          {label}
        </button>
      ))}
    </nav>
  );
}

function tally(poses: Float32Array): string {
  const names = ['idle', 'moving', 'arrived', 'unreachable'];
  const travels = poses.filter((_, i) => i % poseLength === poseLength - 1).map((it) => (it < 0 ? 2 : it));
  const counts = names.map((name, travel) => [travels.filter((it) => it === travel).length, name] as const);
  return counts.flatMap(([count, name]) => (count > 0 ? [`${count} ${name}`] : [])).join(' · ');
}

export function TimeBar(): JSX.Element {
  const [snapshot, frame, isPlaying] = [state.snapshot.value, state.frame.value, state.isPlaying.value];
  const furthest = useRef({ opened: state.opened.value, step: 0 });
  if (furthest.current.opened !== state.opened.value) furthest.current = { opened: state.opened.value, step: 0 };
  const step = frame?.step ?? 0;
  furthest.current.step = Math.max(furthest.current.step, step, snapshot?.plannedSteps ?? 0);
  const disabled = !snapshot?.entries.length;
  return (
    <footer>
      <IconButton icon="rewind" label="Rewind" disabled={disabled} onClick={() => seek(0)} />
      <IconButton icon="back" label="Step back" disabled={disabled} onClick={() => stepBy(-1)} />
      <button
        class="main play"
        aria-label={isPlaying ? 'Pause' : 'Play'}
        disabled={disabled}
        onClick={() => (state.isPlaying.value = !isPlaying)}
      >
        <Icon name={isPlaying ? 'pause' : 'play'} />
      </button>
      <IconButton icon="step" label="Step" disabled={disabled} onClick={() => stepBy(1)} />
      <input
        type="range"
        aria-label="Time"
        max={furthest.current.step}
        value={step}
        disabled={disabled}
        onInput={(it) => void seek(it.currentTarget.valueAsNumber)}
      />
      <time>{(step / (snapshot?.rate ?? 60)).toFixed(2)} s</time>
      <span class="tally">{disabled || !frame ? 'No agents' : tally(frame.poses)}</span>
    </footer>
  );
}
