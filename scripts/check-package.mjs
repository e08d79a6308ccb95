// Packs the package in the current folder, and checks its exports and types as a user would get them.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: 'inherit' });
try {
  execSync('pnpm pack --config.ignore-scripts=true --out checked.tgz');
  run('publint --strict checked.tgz');
  run('attw checked.tgz --profile esm-only --format ascii --quiet');
} finally {
  rmSync('checked.tgz', { force: true });
}
