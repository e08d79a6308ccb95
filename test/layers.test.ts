import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';

const root = resolve(import.meta.dirname, '..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const folders = ['apps', 'packages'].flatMap((group) =>
  readdirSync(join(root, group)).map((name) => `${group}/${name}`),
);

/** The rows of the table in the architecture page, from the top. */
const layers = [
  ...read('docs/architecture.md').matchAll(/^\| `((?:apps|packages)\/[\w-]+)` \|/gm),
].map(([, folder]) => folder);
const layerOf = (name) => layers.findIndex((folder) => folder.endsWith(`/${name}`));

function importsOf(folder) {
  const files = readdirSync(join(root, folder, 'src'), { recursive: true }).filter((file) =>
    file.endsWith('.ts'),
  );
  return files.flatMap((file) => {
    const path = join(folder, 'src', file);
    return [...read(path).matchAll(/(?:from |import\()'([^']+)'/g)].map(([, target]) => ({
      path,
      target,
    }));
  });
}

test('the architecture page lists every package', () => {
  expect(layers.toSorted()).toEqual(folders.toSorted());
});

test.each(folders)('%s imports only public entries of the packages below it', (folder) => {
  const imports = importsOf(folder);
  const wrong = imports.filter(({ path, target }) => {
    if (target.startsWith('.')) return relative(folder, join(path, '..', target)).startsWith('..');
    const [, name, entry] = /^@knowtrace\/([\w-]+)(.*)/.exec(target) ?? [];
    return name && (layerOf(name) <= layers.indexOf(folder) || /\/(src|dist)/.test(entry));
  });
  expect(imports).not.toEqual([]);
  expect(wrong).toEqual([]);
});

test('a git install gets the same dependencies as the CLI', () => {
  expect(JSON.parse(read('package.json')).dependencies).toEqual(
    JSON.parse(read('apps/cli/package.json')).dependencies,
  );
});
