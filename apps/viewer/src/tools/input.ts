// The pointer, the keyboard and dropped files.
import { edit, redo, saveScene, undo } from '../document.ts';
import { hasUnsavedWork, receive } from '../files.ts';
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
  state.selected.value = state.problem.value = undefined;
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

export function listen(stage: Stage): void {
  // On the way down, so that the camera's controls can be kept from seeing the press.
  stage.canvas.parentElement?.addEventListener(
    'pointerdown',
    (event) => {
      if (event.target !== stage.canvas || event.button !== 0) return;
      (document.activeElement as HTMLElement | null)?.blur();
      if (tools[state.tool.value].press(stage, event)) event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener('keydown', (event) => {
    const target = event.target as Element;
    const isForControl =
      target.matches('input[type=text], input[type=number], select') ||
      (event.key === ' ' && target.matches(':focus-visible'));
    const command = isForControl ? undefined : commandFor(event, stage);
    if (command) event.preventDefault();
    command?.();
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void receive([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
}
