import type { Command } from 'commander';

export function addSyntheticCommands(_program: Command): void {}
