import { type Command, Help, type HelpConfiguration, type Option } from 'commander';

/** What many commands share comes after what is particular to one. */
export const SHARED_GROUPS = { data: 'Reading data:', running: 'Running:' };

const ARGUMENTS: Readonly<Record<string, string>> = {
  data: 'answers, as files, folders or archives; - is standard input',
  model: 'a model file',
  learners: 'their ids',
};

const place = (heading: string) => Object.values(SHARED_GROUPS).indexOf(heading);
const stock = new Help();

/** Commander's help, with the options that must be given shown in the usage line. */
export const HELP: HelpConfiguration = {
  commandUsage(command) {
    const needed = command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
    return [stock.commandUsage(command), ...needed].join(' ');
  },
  subcommandTerm: (command) => command.name(),
  visibleArguments: ({ registeredArguments }) =>
    registeredArguments.filter((argument) => Object.hasOwn(ARGUMENTS, argument.name())),
  argumentDescription: (argument) => ARGUMENTS[argument.name()],
  groupItems<Item extends Command | Option>(
    all: Item[],
    visible: Item[],
    groupOf: (item: Item) => string,
  ) {
    const groups = [...stock.groupItems(all, visible, groupOf)];
    return new Map(groups.sort(([a], [b]) => place(a) - place(b)));
  },
};

export const withExample = (command: Command, ...examples: string[]): Command =>
  command.addHelpText(
    'after',
    ['\nExample:', ...examples.map((example) => `  knowtrace ${example}`)].join('\n'),
  );
