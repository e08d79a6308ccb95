import { DEFAULT_MODEL, describeSettings, getModel, modelNames } from '@knowtrace/models';
import { formatTable, type OutputFlags, printResult } from '../output.js';

export async function run(only: string | undefined, flags: OutputFlags): Promise<void> {
  const kinds = await Promise.all((only ? [only] : modelNames()).map(getModel));
  const models = kinds.map((model) => ({
    name: model.name,
    description: model.description,
    settings: describeSettings(model),
  }));
  const lines = models.flatMap(({ name, description, settings }) => [
    `${name}${name === DEFAULT_MODEL ? ' (default)' : ''}: ${description}`,
    ...formatTable(
      settings.map((setting) => [
        `  ${setting.name}${setting.default === undefined ? '' : `=${setting.default}`}`,
        setting.description,
      ]),
    ),
    '',
  ]);
  printResult(flags, { default: DEFAULT_MODEL, models }, [
    ...lines,
    'Change a setting with `knowtrace train --set NAME=VALUE`.',
  ]);
}
