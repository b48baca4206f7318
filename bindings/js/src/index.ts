// Byway: navigation for games. Call `await init()` first.
export * from './api.js';
export { BywayError } from './call.js';
export { init, type WasmSource } from './engine.js';
export { Handle } from './handle.js';
export type * from './types.js';
