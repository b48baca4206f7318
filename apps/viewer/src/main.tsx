// The editor: puts the page together, and opens the first level.
import { effect } from '@preact/signals';
import { render } from 'preact';

import { openFirst } from './files.ts';
import * as state from './state.ts';
import { listen } from './tools/input.ts';
import { TimeBar, ToolBar, TopBar } from './ui/bars.tsx';
import { Overlay } from './ui/overlay.tsx';
import { Panel } from './ui/panel.tsx';
import { Stage } from './view/stage.ts';

function mount(stage: Stage, root: Element, overlay: Element): void {
  render(
    <>
      <TopBar />
      <ToolBar />
      <Panel />
      <TimeBar />
    </>,
    root,
  );
  render(<Overlay stage={stage} />, overlay);
  listen(stage);
  effect(() => {
    document.title = [state.opened.value?.name, 'Byway'].filter(Boolean).join(' · ');
    document.body.ariaBusy = String(state.pendingWork.value > 0 || !state.opened.value);
    document.body.dataset.tool = state.tool.value;
  });
  void openFirst();
}

const [canvas, root, overlay] = ['canvas', '#root', '#overlay'].map((it) => document.querySelector(it));
if (canvas instanceof HTMLCanvasElement && root && overlay) {
  if (canvas.getContext('webgl2', { antialias: true })) mount(new Stage(canvas), root, overlay);
  else overlay.textContent = 'The editor needs WebGL 2, which this browser does not give.';
}
