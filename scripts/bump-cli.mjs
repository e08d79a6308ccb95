// The CLI bundles the packages, so it changes whenever one does; Changesets cannot see that.
import { readdirSync, writeFileSync } from 'node:fs';

if (readdirSync('.changeset').some((file) => file.endsWith('.md'))) {
  writeFileSync(
    '.changeset/bundled.md',
    '---\nknowtrace: patch\n---\n\nBundle the latest packages.\n',
  );
}
