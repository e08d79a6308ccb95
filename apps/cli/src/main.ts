#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { addDataCommands } from './commands/data.js';
import { addModelCommands } from './commands/model.js';
import { addReleaseCommands } from './commands/release.js';
import { addRiskCommands } from './commands/risk.js';
import { addServiceCommands } from './commands/service.js';
import { addStudyCommands } from './commands/study.js';
import { addSyntheticCommands } from './commands/synthetic.js';
import { endProgress } from './progress.js';

const program = new Command('knowtrace')
  .description('Predict what learners will get right from what they have answered so far.')
  .version(version)
  .showHelpAfterError('Add --help to see the options and an example.')
  .exitOverride();

addDataCommands(program);
addModelCommands(program);
addSyntheticCommands(program);
addReleaseCommands(program);
addStudyCommands(program);
addRiskCommands(program);
addServiceCommands(program);

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  endProgress();
  process.exitCode = await explain(error);
}

/** Tells the user what went wrong, and gives the exit code. */
async function explain(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { isInputError } = await import('@knowtrace/core');
  if (isInputError(error)) {
    console.error(`error: ${error.message}`);
    return 2;
  }
  console.error('Knowtrace failed, through a fault of its own:', error);
  return 1;
}
