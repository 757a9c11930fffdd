/** Tessera for a page. Importing it starts nothing; the engine runs in Web Workers. */

export { createEngine, type PageEngineOptions as EngineOptions } from './hosts/web-host.js';
export * from './library/exports.js';
