// npm run bench -- [SUITE…] [--only PATTERN] [--skip PATTERN] [--rounds N] [--full]
// A pattern is matched against a row, or a cell's "ROW on DATA". See docs/performance.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { scoreModels } from './accuracy.mjs';
import { timeCommands } from './commands.mjs';
import { timeLibrary } from './library.mjs';
import { here, rowFilter } from './measure.mjs';
import { racePeers } from './peers.mjs';

const SPEED = {
  peers: racePeers,
  commands: timeCommands,
  library: timeLibrary,
  service: () => spawnSync(process.execPath, [here('service.mjs')], { stdio: 'inherit' }),
};
const SUITES = { ...SPEED, accuracy: scoreModels };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    skip: { type: 'string' },
    rounds: { type: 'string', default: '3' },
    full: { type: 'boolean' },
  },
});
const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
if (unknown)
  throw new Error(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(', ')}.`);

const scratch = mkdtempSync(join(tmpdir(), 'knowtrace-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SPEED)) {
  await SUITES[name]({
    scratch,
    flags: values,
    rounds: Number(values.rounds),
    wanted: rowFilter(values),
  });
  console.log();
}
