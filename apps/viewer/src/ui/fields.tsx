// Rows of a panel that change one key of an entry.
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { edit, rebuild } from '../document.ts';
import { rename } from '../scene/edits.ts';
import type { Entry, SceneFile } from '../scene/scene_file.ts';
import * as state from '../state.ts';

/** The type of `usual` chooses the control. A field that is left empty, or at its default, is left out of the file. */
export interface Field {
  key: string;
  label?: string;
  usual?: number | string | boolean | undefined;
  /** The first is the default. */
  choices?: readonly string[];
  /** With it, a number also gets a slider. */
  range?: [number, number];
}

export function Section(props: { title: string; isClosed?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <details open={!props.isClosed}>
      <summary>{props.title}</summary>
      <div class="rows">{props.children}</div>
    </details>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  usual?: number | undefined;
  onChange: (value: number | undefined) => void;
}

const shorten = (number: number | undefined): string =>
  number === undefined ? '' : String(Number(number.toPrecision(7)));

/** An input is written only when its value changes, so it keeps the focus, and what is being typed. */
function useText(text: string): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = text;
  }, [text]);
  return input;
}

export function NumberBox({ label, value, usual, onChange }: NumberProps): JSX.Element {
  const commit = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.validity.badInput) input.value = shorten(value);
    else onChange(input.value === '' ? undefined : input.valueAsNumber);
  };
  return (
    <input
      ref={useText(shorten(value))}
      type="number"
      step="any"
      aria-label={label}
      placeholder={usual === undefined ? 'auto' : shorten(usual)}
      onChange={commit}
    />
  );
}

function TextBox({ label, text, set }: { label: string; text: string; set: Setter }): JSX.Element {
  return (
    <input
      ref={useText(text)}
      type="text"
      aria-label={label}
      onChange={(it) => set(it.currentTarget.value || undefined)}
    />
  );
}

type Setter = (value: unknown, gesture?: object) => void;

function Slider({
  label,
  value,
  range,
  set,
}: {
  label: string;
  value: number;
  range: [number, number];
  set: Setter;
}): JSX.Element {
  const gesture = useRef({});
  const release = (): void => {
    gesture.current = {};
    state.isDragging.value = false;
    void rebuild();
  };
  return (
    <input
      type="range"
      aria-label={`${label} slider`}
      min={range[0]}
      max={range[1]}
      step={10 ** Math.floor(Math.log10((range[1] - range[0]) / 40))}
      value={value}
      onInput={({ currentTarget }) => {
        state.isDragging.value = true;
        set(currentTarget.valueAsNumber, gesture.current);
      }}
      onChange={release}
    />
  );
}

function Control({
  field,
  label,
  value,
  set,
}: {
  field: Field;
  label: string;
  value: unknown;
  set: Setter;
}): JSX.Element {
  const { usual, choices, range } = field;
  if (choices) {
    const choose = (choice: string): void => set(choice === choices[0] ? undefined : choice);
    return (
      <select
        aria-label={label}
        value={(value as string | undefined) ?? choices[0] ?? ''}
        onChange={(it) => choose(it.currentTarget.value)}
      >
        {choices.map((choice) => (
          <option value={choice}>{choice.replaceAll('_', ' ')}</option>
        ))}
      </select>
    );
  }
  if (typeof usual === 'boolean') {
    const isOn = Boolean(value ?? usual);
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={isOn}
        onChange={() => set(isOn === usual ? !usual : undefined)}
      />
    );
  }
  if (typeof usual === 'string')
    return <TextBox label={label} text={typeof value === 'string' ? value : ''} set={set} />;
  const number = typeof value === 'number' ? value : undefined;
  return (
    <>
      {range && <Slider label={label} value={number ?? usual ?? 0} range={range} set={set} />}
      <NumberBox label={label} value={number} usual={usual} onChange={set} />
    </>
  );
}

interface FieldsProps {
  fields: readonly Field[];
  entry: Entry | undefined;
  /** Finds that entry in a copy of the scene, or makes it. */
  locate: (scene: SceneFile) => Entry | undefined;
}

export function Fields({ fields, entry, locate }: FieldsProps): JSX.Element {
  const rows = fields.map((field) => {
    const { key } = field;
    const label = field.label ?? key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
    const set: Setter = (value, gesture) =>
      edit((scene) => {
        const changed = locate(scene) ?? {};
        if (key === 'name') rename(scene, changed, value as string | undefined);
        else if (value === undefined) Reflect.deleteProperty(changed, key);
        else changed[key] = value;
      }, gesture);
    return (
      <div class="row" key={key}>
        <span>{label}</span>
        <Control field={field} label={label} value={entry?.[key]} set={set} />
      </div>
    );
  });
  return <>{rows}</>;
}
