import type { Command } from 'commander';
import type { Metrics } from '../evaluation/evaluate-scorer.ts';

export function addCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .requiredOption('--corpora <directory>', 'the directory with the corpora')
    .option('--cache <directory>', 'where encoded essays are kept (up to 5 GB)', '.cache');
}

export function printMetrics(title: string, metrics: Metrics, suffix = ''): void {
  console.log(
    `${title}: ${Object.entries(metrics)
      .map(([name, value]) => `${name} ${Number(value.toFixed(3))}`)
      .join('; ')}${suffix}`,
  );
}
