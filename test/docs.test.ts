import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, knowtrace, scratchFolder, skipWithout } from './support.js';

const root = resolve(import.meta.dirname, '..');
const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));
const projects = [...inside('packages'), ...inside('apps')];
const pages = [
  'README.md',
  ...projects.map((folder) => `${folder}/README.md`),
  ...inside('docs').filter((file) => file.endsWith('.md')),
];
const read = (page) => readFileSync(join(root, page), 'utf8');

/** An empty folder where `knowtrace` runs and every package can be imported. */
function newcomersFolder() {
  const folder = scratchFolder();
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '@knowtrace'), { recursive: true });
  for (const project of projects)
    symlinkSync(join(root, project), join(modules, '@knowtrace', project.split('/')[1]));
  for (const [name, owner] of [
    ['zod', 'core'],
    ['arquero', 'loaders'],
  ]) {
    symlinkSync(join(root, 'packages', owner, 'node_modules', name), join(modules, name));
  }
  writeFileSync(
    join(modules, 'knowtrace'),
    `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  );
  chmodSync(join(modules, 'knowtrace'), 0o755);
  return {
    cwd: folder,
    env: { ...process.env, PATH: [modules, process.env.PATH].join(delimiter) },
    encoding: 'utf8',
  };
}

describe.each(pages)('%s', (page) => {
  const examples = [...read(page).matchAll(/^```(sh|js)\n(.*?)^```$/gms)];

  if (examples.length > 0) {
    test('its examples run, in order', (context) => {
      const scripts = examples.filter(([, language]) => language === 'sh').join('\n');
      if (scripts)
        skipWithout(context, 'sh', ...new Set(scripts.match(/\b(curl|grep|sleep)(?= )/g)));
      const options = newcomersFolder();
      for (const [, language, code] of examples) {
        writeFileSync(join(options.cwd, 'example.mjs'), code);
        const { status, stderr } =
          language === 'sh'
            ? spawnSync('sh', ['-e', '-c', code], options)
            : spawnSync(process.execPath, ['example.mjs'], options);
        expect(status, `${code}\n${stderr}`).toBe(0);
      }
    });
  }

  test('its links lead to files', () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
      ([, target]) => target,
    );
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });
});

test('the page on the command line names every command', () => {
  const commands = [
    ...knowtrace(['--help'])
      .stdout.split('Example:')[0]
      .matchAll(/^ {2}(\w+)/gm),
  ].map(([, name]) => name);
  expect(commands).toContain('train');
  expect(commands.filter((name) => !read('docs/cli.md').includes(`\`${name}`))).toEqual([]);
});
