import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder, testWith } from './support.js';

const root = resolve(import.meta.dirname, '..');
const packagingTest = testWith(
  'KNOWTRACE_PACKAGING',
  '1, after `npm run types`, where the npm registry can be reached',
);

// Without what npm and CI set for this checkout, as on a user's machine.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function project(...installs) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...installs);
  return folder;
}

function pack(filter) {
  const into = scratchFolder();
  const flags = ['--config.ignore-scripts=true', '--pack-destination', into];
  run(root, join(root, 'node_modules/.bin/pnpm'), '--filter-prod', filter, 'pack', ...flags);
  return readdirSync(into).map((file) => join(into, file));
}

async function expectWorkingCli(folder) {
  const knowtrace = join(folder, 'node_modules/.bin/knowtrace');
  run(folder, knowtrace, 'demo', '--out', 'demo');
  expect(readFileSync(join(folder, 'demo/report.html'), 'utf8')).toContain('<svg');

  const server = spawn(knowtrace, ['serve', '--demo', '--port', '0'], { cwd: folder, env });
  onTestFinished(() => server.kill());
  const address = await new Promise((found, failed) => {
    let output = '';
    const listen = (chunk) => {
      output += chunk;
      const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(output) ?? [];
      if (url) found(url);
    };
    server.stdout.on('data', listen);
    server.stderr.on('data', listen);
    server.on('exit', () => failed(new Error(output)));
  });
  expect([(await fetch(`${address}/healthz`)).status, (await fetch(address)).status]).toEqual([
    200, 200,
  ]);
}

packagingTest(
  'the packed CLI runs the demo and the service',
  () => expectWorkingCli(project(...pack('knowtrace'))),
  300_000,
);

packagingTest(
  'so does the last commit, installed from git',
  () => expectWorkingCli(project(`git+${pathToFileURL(root)}`)),
  400_000,
);

for (const name of ['bkt', 'dkt']) {
  packagingTest(`a TypeScript project type-checks, fits and predicts with ${name} alone`, () => {
    const folder = project(...pack(`@knowtrace/${name}...`));
    writeFileSync(
      join(folder, 'main.ts'),
      `import { logFromAnswers } from '@knowtrace/core';
      import { ${name} } from '@knowtrace/${name}';
      const log = logFromAnswers(
        Array.from({ length: 200 }, (_, i) => ({ learner: 'l' + (i % 20), concepts: ['c'], grade: i % 2 })),
      );
      const model = await ${name}.fit(log, { key: 'concept' });
      // @ts-expect-error: the settings are typed.
      const wrong = () => ${name}.fit(log, { key: 'colour' });
      const pPass: Float64Array = model.predict(log).pPass;
      console.log(JSON.stringify([pPass[9], pPass[19]]));`,
    );
    run(
      folder,
      join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      'main.ts',
    );
    const [alwaysWrong, alwaysRight] = JSON.parse(run(folder, process.execPath, 'main.js'));
    expect(alwaysRight - alwaysWrong).toBeGreaterThan(0.5);
    expect(existsSync(join(folder, 'node_modules/@tensorflow'))).toBe(name === 'dkt');
  });
}
