// The WebAssembly module, and its memory.

/** What the module's functions take and give. */
export type Word = number | bigint;

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
}

let exports: (Exports & WebAssembly.Exports) | undefined;
let loading: Promise<void> | undefined;
let dataView: DataView = new DataView(new ArrayBuffer(0));
/** Set when the memory has grown, since asking a view whether it is detached is slow. */
let hasGrown = true;

export function engine(): Exports {
  if (!exports) throw new Error('Byway is not loaded yet: call `await init()` first');
  return exports;
}

export function exported(name: string): (...words: Word[]) => Word {
  engine();
  const found = exports?.[name];
  if (typeof found !== 'function') throw new Error(`byway.wasm has no ${name}: it is from another version`);
  return found as (...words: Word[]) => Word;
}

/** Valid until the next call into the module, which may move the memory. */
export function view(): DataView {
  if (hasGrown) {
    dataView = new DataView(engine().memory.buffer);
    hasGrown = false;
  }
  return dataView;
}

export function bytesAt(address: number, length?: number): Uint8Array {
  return new Uint8Array(view().buffer, address, length);
}

export function allocate(size: number): number {
  const address = size < 2 ** 32 ? engine().malloc(size) >>> 0 : 0;
  if (address === 0) throw new RangeError(`Byway has no room for ${size} more bytes`);
  return address;
}

const decoder = new TextDecoder();

export function textAt(address: number): string {
  const bytes = bytesAt(address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** The module has no files and no clock. It writes only when it is about to stop for good. */
function systemCalls(module: WebAssembly.Module): WebAssembly.Imports {
  const unsupported = 52;
  const known: Record<string, (...words: number[]) => number> = {
    emscripten_notify_memory_growth() {
      hasGrown = true;
      return 0;
    },
    environ_sizes_get(count = 0, size = 0) {
      view().setUint32(count, 0, true);
      view().setUint32(size, 0, true);
      return 0;
    },
    environ_get: () => 0,
  };
  const imports: Record<string, Record<string, WebAssembly.ImportValue>> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = known[name] ?? (() => (group === 'env' ? -unsupported : unsupported));
  }
  return imports;
}

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== 'string' && !(source instanceof URL)) return WebAssembly.compile(source);
  if (String(source).startsWith('file:') && typeof process !== 'undefined') {
    // Asked for by name at run time, so that bundlers for browsers do not look for it.
    return WebAssembly.compile(await process.getBuiltinModule('node:fs/promises').readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${String(source)} cannot be fetched: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function load(source: WasmSource): Promise<void> {
  const module = await compile(source);
  const instance = await WebAssembly.instantiate(module, systemCalls(module));
  exports = instance.exports as Exports & WebAssembly.Exports;
  exports._initialize();
}

/**
 * Loads the library. Await it once, before anything else; later calls do nothing. By default it reads the `byway.wasm`
 * that is beside this file.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source ?? new URL('./byway.wasm', import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
