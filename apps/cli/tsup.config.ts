import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageBuild } from '../../tsup.base.js';

// A package finds its worker beside its own code, so each keeps its name in the flat bundle.
const workers = ['../../packages', '..']
  .map((group) => join(import.meta.dirname, group))
  .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}/src`))
  .filter((source) => existsSync(source))
  .flatMap((source) => readdirSync(source).map((file) => `${source}/${file}`))
  .filter((file) => file.endsWith('-worker.ts'));

export default packageBuild({
  entry: Object.fromEntries(
    ['src/main.ts', ...workers].map((file) => [basename(file, '.ts'), file]),
  ),
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
});
