import { type Command, InvalidArgumentError, Option } from 'commander';
import { SHARED_GROUPS, withExample } from './help.js';

function numberParser(accepts: (value: number) => boolean, wanted: string) {
  return (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!Number.isFinite(value) || !accepts(value))
      throw new InvalidArgumentError(`Give ${wanted}.`);
    return value;
  };
}

export const parseCount = numberParser(
  (x) => Number.isInteger(x) && x > 0,
  'a whole number from 1 up',
);
export const parsePositive = numberParser((x) => x > 0, 'a number above 0');
export const parseShare = numberParser((x) => x > 0 && x < 1, 'a number between 0 and 1');
export const parseWhole = numberParser((x) => x === x >>> 0, 'a whole number from 0 to 4294967295');
const parseMark = numberParser((x) => x > 0 && x <= 1, 'a share of full marks, such as 0.4');

export function parseList(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

export const seedOption = () =>
  new Option('--seed <n>', 'seed of the random numbers').argParser(parseWhole).default(0);

const running = (option: Option) => option.helpGroup(SHARED_GROUPS.running);

export const threadsOption = () =>
  running(
    new Option('--threads <n>', 'threads to compute on (default: every core)').argParser(
      parseCount,
    ),
  );

/** Adds the flags of every command that may run a network. */
export function withRunOptions(command: Command): Command {
  const backend = new Option('--backend <name>', 'TensorFlow.js back end for networks')
    .choices(['auto', 'wasm', 'tensorflow'])
    .default('auto');
  return command.addOption(threadsOption()).addOption(running(backend));
}

export const modelModuleOption = () =>
  running(new Option('--model-module <path>', 'the module of an outside model'));

export const keyOption = (byDefault: string) =>
  new Option('--key <kind>', `what dkt and bkt trace (default: ${byDefault})`).choices([
    'concept',
    'item',
  ]);

export const passMarkOption = () =>
  new Option('--pass-mark <grade>', 'lowest grade that passes (default: 0.5)').argParser(parseMark);

/** A subcommand with what all have: a description, an example and --json. */
export function addCommand(
  parent: Command,
  usage: string,
  description: string,
  example: string,
): Command {
  const command = parent.command(usage).description(description);
  return withExample(command, example).addOption(
    running(new Option('--json', 'print one JSON object')),
  );
}

/** An action whose code loads only when it runs, which keeps start-up and --help quick. */
export function lazy<Args extends unknown[]>(
  load: () => Promise<{ run(...args: Args): Promise<void> }>,
) {
  return async (...args: Args): Promise<void> => (await load()).run(...args);
}
