import type { Command } from 'commander';

export function addRiskCommands(_program: Command): void {}
