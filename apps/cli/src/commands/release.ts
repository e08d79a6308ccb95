import type { Command } from 'commander';
import { withDataOptions } from '../data-options.js';
import {
  addCommand,
  lazy,
  parseShare,
  passMarkOption,
  seedOption,
  withRunOptions,
} from '../options.js';
import { withSynthesisOptions } from './synthetic.js';

const withAuditOptions = (command: Command) =>
  withRunOptions(withDataOptions(command))
    .option('--model <name>', 'the model that measures usefulness (default: item-dkt)')
    .addOption(passMarkOption());

export function addReleaseCommands(program: Command): void {
  const audit = addCommand(
    program,
    'audit',
    'Check synthetic data for leaks, usefulness and fidelity; exits 3 unless it passes',
    'audit --real parts/train.csv --holdout parts/test.csv --synthetic synthetic.csv --out audit',
  )
    .requiredOption('--real <data...>', 'the learners that the generator saw')
    .requiredOption('--holdout <data...>', 'a random part of the same data that it never saw')
    .requiredOption('--synthetic <data...>', 'what it made')
    .option('--out <folder>', 'also write report.html and audit.json there')
    .addOption(seedOption());
  withAuditOptions(audit).action(lazy(() => import('../actions/audit.js')));

  const release = addCommand(
    program,
    'release <data...>',
    'Make synthetic data, audit it, and write it only if it passes; otherwise exits 3',
    'release answers.csv --out release',
  )
    .requiredOption('--out <folder>', 'gets public/, to share, and internal/, to keep')
    .option('--test <share>', 'share of the learners to hold out for the audit', parseShare, 0.2);
  withAuditOptions(withSynthesisOptions(release)).action(
    lazy(() => import('../actions/release.js')),
  );
}
