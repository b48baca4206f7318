// What lies over the view: pins, answers, hints and complaints.
import type { ComponentChildren, JSX } from 'preact';
import type { Vector3 } from 'three';

import { addToScene, offered, openAsLevel } from '../files.ts';
import { setEnds } from '../questions.ts';
import { vector } from '../scene/axes.ts';
import * as state from '../state.ts';
import { handlesOf } from '../tools/handles.ts';
import { tools } from '../tools/tools.ts';
import type { Stage } from '../view/stage.ts';
import { IconButton } from './icons.tsx';

function Pinned({
  stage,
  point,
  children,
}: {
  stage: Stage;
  point: Vector3;
  children: ComponentChildren;
}): JSX.Element | null {
  const at = stage.project(point);
  return at ? (
    <div class="pinned" style={{ left: `${at.x}px`, top: `${at.y}px` }}>
      {children}
    </div>
  ) : null;
}

function Pins({ stage }: { stage: Stage }): JSX.Element {
  const finding = state.finding.value ?? state.route.value?.why;
  const anchor = state.anchor.value;
  return (
    <>
      {handlesOf(stage).map(({ label, look, point, press }) => (
        <Pinned key={label} stage={stage} point={point}>
          <div class={`handle ${look}`} title={label} onPointerDown={press} />
        </Pinned>
      ))}
      {anchor && (
        <Pinned stage={stage} point={anchor.point}>
          <div class="handle start waiting" />
        </Pinned>
      )}
      {finding && (
        <Pinned stage={stage} point={vector(finding.position)}>
          <p class={finding.isFine ? 'finding fine' : 'finding'} role="note">
            {finding.message}
          </p>
        </Pinned>
      )}
    </>
  );
}

function PointLabels({ stage }: { stage: Stage }): JSX.Element {
  const mostLabels = 80;
  const points = state.snapshot.value?.kind === 'graph' ? (state.scene.value?.graph?.points ?? []) : [];
  const labels = (points.length > mostLabels ? [] : points).map(({ id, position = [], weight = 1 }) => (
    <Pinned key={id} stage={stage} point={state.axes.value.read(position)}>
      <span class="label">{weight === 1 ? id : `${id ?? ''} (× ${Number(weight)})`}</span>
    </Pinned>
  ));
  return <>{labels}</>;
}

function Answer(): JSX.Element | null {
  const route = state.route.value;
  if (!route) return null;
  return (
    <div class="card answer">
      <output aria-label="Route">
        <b class={route.status}>{route.status.replaceAll('_', ' ')}</b> {route.summary}
      </output>
      <IconButton icon="close" label="Clear the route" onClick={() => setEnds(undefined)} />
    </div>
  );
}

function Notices(): JSX.Element {
  const [problem, files] = [state.problem.value, offered.value];
  return (
    <div class="notices">
      {problem !== undefined && (
        <div class="card problem">
          <span role="alert">{problem}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => (state.problem.value = undefined)} />
        </div>
      )}
      {files && (
        <div class="card" role="dialog" aria-label="What to do with the model">
          <span>{files.map((file) => file.name).join(', ')}</span>
          <button onClick={() => void addToScene(files)}>Add to this scene</button>
          <button class="main" onClick={() => void openAsLevel(files)}>
            Open as a level
          </button>
          <IconButton icon="close" label="Cancel" onClick={() => (offered.value = undefined)} />
        </div>
      )}
    </div>
  );
}

export function Overlay({ stage }: { stage: Stage }): JSX.Element {
  const { title, note } = state.scene.value?.view ?? {};
  return (
    <>
      <PointLabels stage={stage} />
      <Pins stage={stage} />
      <div class="heading">
        <h1>{title}</h1>
        <Answer />
        <p>{note}</p>
      </div>
      <Notices />
      <p class="hint">{tools[state.tool.value].hint}</p>
      <div class="corner">
        <IconButton icon="frame" label="Show the whole level (F)" onClick={() => stage.frameLevel()} />
      </div>
    </>
  );
}
