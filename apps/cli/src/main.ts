#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { addDataCommands } from './commands/data.js';
import { addModelCommands } from './commands/model.js';
import { addReleaseCommands } from './commands/release.js';
import { addRiskCommands } from './commands/risk.js';
import { addServiceCommands } from './commands/service.js';
import { addDemoCommand, addStudyCommands } from './commands/study.js';
import { addSyntheticCommands } from './commands/synthetic.js';
import { HELP, withExample } from './help.js';
import { endProgress } from './progress.js';

const program = new Command('knowtrace')
  .description('Predict what learners will get right from what they have answered so far.')
  .version(version)
  .showHelpAfterError('Add --help to see the options and an example.')
  .configureHelp(HELP)
  .exitOverride();

addDemoCommand(program.commandsGroup('Start here:'));
addDataCommands(program.commandsGroup('Data:'));
addModelCommands(program.commandsGroup('Models:'));
addSyntheticCommands(program.commandsGroup('Synthetic learners:'));
addReleaseCommands(program);
addStudyCommands(program.commandsGroup('Studies:'));
addRiskCommands(program.commandsGroup('Helping learners:'));
addServiceCommands(program.commandsGroup('The service:'));
program
  .commandsGroup('Help:')
  .helpCommand('help [command]', "Show a command's options and an example");
withExample(program, 'demo', 'inspect answers.csv', 'train --help');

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
