// The scene file, which is the editor's document. docs/import.md describes it. Only what the editor touches is typed.

export type Point = number[];
export type PointId = number | string;

/** An entry of any of the lists. */
export interface Entry {
  [key: string]: unknown;
  box?: [Point, Point];
  circle?: [number, number, number];
  polygon?: Point[];
  line?: Point[];
  heights?: [number, number];
  position?: Point;
  scale?: number | number[];
  yaw?: number;
  role?: string;
  name?: string;
  from?: Point;
  to?: Point;
  goal?: Point | null;
  follow?: number | string;
  agent?: number | string;
  id?: PointId;
}

export interface Connection {
  from: PointId;
  to: PointId;
  two_way?: boolean;
}

export interface SceneFile {
  byway: 1;
  space: '2d' | '3d' | 'side';
  y_down?: boolean;
  view?: { title?: string; note?: string; from?: Point | PointId; to?: Point | PointId };
  bake?: Entry & { ignore?: string[] };
  body?: Entry;
  areas?: Record<string, number>;
  sizes?: Entry[];
  geometry?: Entry[];
  obstacles?: Entry[];
  links?: Entry[];
  agents?: Entry[];
  script?: Entry[];
  graph?: { points: Entry[]; connections?: Connection[] };
  grid?: Entry & { rows: string[]; weights?: Record<string, number> };
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isWide = first === 0 || second === 0 || first === 0xff || first === 0xfe;
  return new TextDecoder(!isWide ? 'utf-8' : first === 0 || first === 0xfe ? 'utf-16be' : 'utf-16le').decode(bytes);
}

/** An id that a number cannot hold is kept as text, which the format allows. */
function keepDigits(key: string, value: unknown, context?: { source?: string }): unknown {
  const isLongId = ['id', 'from', 'to'].includes(key) && typeof value === 'number' && value > Number.MAX_SAFE_INTEGER;
  return isLongId && /^\d+$/.test(context?.source ?? '') ? context?.source : value;
}

/** None unless it is a scene file. The library is the judge of whether it is a sound one. */
export function parseScene(bytes: Uint8Array): SceneFile | undefined {
  try {
    const value: unknown = JSON.parse(decode(bytes), keepDigits);
    return typeof value === 'object' && value !== null && 'byway' in value ? (value as SceneFile) : undefined;
  } catch {
    return undefined;
  }
}

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${pairsOf(value, oneLine).join(', ')}}`;
}

function pairsOf(value: object, write: (part: unknown) => string): string[] {
  const set = Object.entries(value).filter(([, part]) => part !== undefined);
  return set.map(([key, part]) => `${JSON.stringify(key)}: ${write(part)}`);
}

/** A line for each entry of a list, as people write it, so that it differs little from one version to the next. */
export function formatScene(value: unknown, indent = ''): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    `${open}\n${lines.map((line) => inner + line).join(',\n')}\n${indent}${close}`;
  const line = oneLine(value);
  if (typeof value !== 'object' || value === null || (indent !== '' && line.length < 90)) return line;
  if (Array.isArray(value)) return block('[', value.map(oneLine), ']');
  const text = block(
    '{',
    pairsOf(value, (part) => formatScene(part, inner)),
    '}',
  );
  return indent === '' ? `${text}\n` : text;
}
