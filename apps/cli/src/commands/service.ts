import { type Command, Option } from 'commander';
import { withDataOptions } from '../data-options.js';
import { withExample } from '../help.js';
import {
  addCommand,
  lazy,
  modelModuleOption,
  parseCount,
  parseList,
  parseWhole,
} from '../options.js';

const dbOption = (fallback = 'knowtrace.db') =>
  new Option('--db <file|url>', `a SQLite file or a postgres:// URL (default: ${fallback})`).env(
    'KNOWTRACE_DB',
  );

function addServe(program: Command): void {
  const logLevels = ['debug', 'info', 'warn', 'error', 'silent'];
  addCommand(
    program,
    'serve',
    "Serve live predictions and the tutor's page",
    'serve --model course.model --db course.db',
  )
    .option('--model <file>', 'the model to serve; optional once the database holds one')
    .option('--risk <files...>', 'risk models, one for each concept')
    .option('--catalog <file>', 'the exercises to recommend')
    .addOption(dbOption('knowtrace.db; with --demo, a temporary file'))
    .option('--port <n>', 'the port; 0 takes a free one', parseWhole, 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(
      new Option('--demo', 'serve a simulated cohort').conflicts(['model', 'risk', 'catalog']),
    )
    .option('--rate <n>', 'requests a second for each key (default: 30000)', parseCount)
    .option('--cache <n>', "learners' states kept in memory (default: 20000)", parseCount)
    .addOption(new Option('--log <level>', 'debug logs every request').choices(logLevels))
    .addOption(modelModuleOption())
    .addHelpText('after', '\nKNOWTRACE_API_KEY sets an admin key. With no key at all, one is made.')
    .action(lazy(() => import('../actions/serve.js')));
}

export function addServiceCommands(program: Command): void {
  const add = (parent: Command, usage: string, description: string, example: string) =>
    addCommand(parent, usage, description, `${example} --db course.db`).addOption(dbOption());
  addServe(program);

  withDataOptions(
    add(program, 'import <data...>', "Add answers to the service's database", 'import answers.csv'),
  ).action(lazy(() => import('../actions/import.js')));

  add(program, 'export', "Write the service's answers as CSV", 'export --out answers.csv')
    .requiredOption('--out <file>', 'a .csv file')
    .option('--learner <id>', 'only this learner')
    .action(lazy(() => import('../actions/export.js')));

  add(
    program,
    'erase <learners...>',
    "Erase learners from the service's database",
    'erase ada',
  ).action(lazy(() => import('../actions/erase.js')));

  const keys = program.command('keys').description("Make, list and revoke the service's keys");
  withExample(keys, 'keys list --db course.db');
  add(keys, 'create <name>', 'Make a key, and show it once', 'keys create tutors --scope read')
    .requiredOption('--scope <scopes>', 'read, write, admin, or such as read,write', parseList)
    .action(lazy(() => import('../actions/keys-create.js')));
  add(keys, 'list', 'List the keys', 'keys list').action(
    lazy(() => import('../actions/keys-list.js')),
  );
  add(keys, 'revoke <id>', 'Revoke a key', 'keys revoke 3f9c01ab').action(
    lazy(() => import('../actions/keys-revoke.js')),
  );
}
