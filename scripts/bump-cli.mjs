// The CLI bundles the packages, which Changesets cannot see. So each note on a package is made
// a note on the CLI too, with the largest of its steps.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

for (const file of readdirSync('.changeset').filter((name) => name.endsWith('.md'))) {
  const path = `.changeset/${file}`;
  const note = readFileSync(path, 'utf8');
  const [, releases = ''] = note.split('---');
  const step = ['major', 'minor', 'patch'].find((name) => releases.includes(name));
  if (step && !/^["']?knowtrace["']?:/m.test(releases))
    writeFileSync(path, note.replace('---', `---\nknowtrace: ${step}`));
}
