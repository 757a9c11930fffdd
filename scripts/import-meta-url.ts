import { pathToFileURL } from 'node:url';

/** Stands for `import.meta.url` in the CommonJS bundles. */
export const importMetaUrl: string = pathToFileURL(__filename).href;
