// The pointer, the keyboard and dropped files.
import { edit, redo, saveScene, undo } from '../document.ts';
import { hasUnsavedWork, offered, receive } from '../files.ts';
import { seek, stepBy } from '../playback.ts';
import { remove } from '../scene/edits.ts';
import * as state from '../state.ts';
import type { Stage } from '../view/stage.ts';
import { choose, tools } from './tools.ts';

export function removeSelected(): void {
  const item = state.selected.value;
  state.selected.value = undefined;
  if (item) edit((scene) => remove(scene, item, state.snapshot.value?.entries ?? []));
}

function escape(): void {
  state.selected.value = state.problem.value = offered.value = undefined;
  choose(state.scene.value ? 'select' : 'path');
}

function commandFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent, stage: Stage): (() => unknown) | undefined {
  const withControl = { z: shiftKey ? redo : undo, y: redo, s: saveScene };
  const plain = {
    ' ': () => (state.isPlaying.value = !state.isPlaying.value && !!state.snapshot.value?.entries.length),
    '.': () => stepBy(1),
    ',': () => stepBy(-1),
    home: () => seek(0),
    f: () => stage.frameLevel(),
    delete: removeSelected,
    backspace: removeSelected,
    escape,
  };
  const commands = new Map<string, () => unknown>(Object.entries(ctrlKey || metaKey ? withControl : plain));
  for (const [name, tool] of ctrlKey || metaKey ? [] : Object.entries(tools)) {
    if (tool.suits(state.scene.value)) commands.set(tool.key, () => choose(name as state.Tool));
  }
  return commands.get(key.toLowerCase());
}

function dropFocus(): void {
  (document.activeElement as HTMLElement | null)?.blur();
}

function isForControl({ key, target }: KeyboardEvent): boolean {
  const is = (selector: string): boolean => target instanceof Element && target.matches(selector);
  if (key === ' ') return is('button, summary, select, input:not([type=range])');
  if (key === 'Home' && is('aside input')) return true;
  return is('input[type=text], input[type=number], select');
}

function onKey(event: KeyboardEvent, stage: Stage): void {
  const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 's';
  if (isForControl(event)) {
    // Leaving a field commits what has been typed.
    if (isSave || event.key === 'Escape') dropFocus();
    if (!isSave) return;
  }
  const command = event.altKey ? undefined : commandFor(event, stage);
  if (command) event.preventDefault();
  command?.();
}

/** A control that was worked with the pointer gives the keys back, so that Space plays and does not press it again. */
function giveKeysBack(): void {
  let isPointing = false;
  addEventListener('pointerdown', () => (isPointing = true), { capture: true });
  addEventListener('keydown', () => (isPointing = false), { capture: true });
  addEventListener('click', () => {
    if (isPointing && document.activeElement?.matches('button, summary, [type=checkbox], [type=radio]')) dropFocus();
  });
  addEventListener('change', ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
}

export function listen(stage: Stage): void {
  // On the way down, so that the camera's controls can be kept from seeing the press.
  stage.canvas.parentElement?.addEventListener(
    'pointerdown',
    (event) => {
      if (event.target !== stage.canvas || event.button !== 0) return;
      dropFocus();
      if (tools[state.tool.value].press(stage, event)) event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener('keydown', (event) => onKey(event, stage));
  giveKeysBack();
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void receive([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
}
