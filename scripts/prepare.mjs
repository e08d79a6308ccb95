// Builds the CLI when npm installs this repository from a git URL.
import { execSync } from 'node:child_process';

// pnpm calls this hook too, in the install that is started below.
if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  // A global install would pass these on, and the build's tools would be installed globally.
  const { npm_config_global, npm_config_prefix, ...env } = process.env;
  execSync('npm run -s prestart', { stdio: 'inherit', env: { ...env, CI: 'true' } });
}
