import type { Command } from 'commander';
import { evaluateComments, type LabelledSuggestion } from '../evaluation/evaluate-comments.ts';
import type { Directories } from '../evaluation/scored-prompts.ts';
import { addCommand, printMetrics } from './command.ts';

const CONTEXT_LENGTHS = { before: 60, after: 200 };

function printSuggestion({ id, body, text, start, end }: LabelledSuggestion): void {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTHS.before), start);
  const passage = `${before}⟦${text.slice(start, end)}⟧${text.slice(end, end + CONTEXT_LENGTHS.after)}`;
  console.log(`${id}\t${body}\t${passage.replace(/\n+/g, '¶').replace(/\s+/g, ' ')}`);
}

const countLabels = (suggestions: LabelledSuggestion[]): Record<string, number> => ({
  suggested: suggestions.length,
  accepted: suggestions.filter(({ isAccepted }) => isAccepted).length,
  unlabelled: suggestions.filter(({ isAccepted }) => isAccepted === undefined).length,
});

export function addCommentCommands(program: Command): void {
  addCommand(program, 'evaluate-comments', 'count the suggested margin comments that a teacher would accept')
    .option('--unlabelled', 'also print each suggestion that has no label')
    .action(async (options: Directories & { unlabelled?: boolean }) => {
      for (const { title, essayCount, suggestions } of await evaluateComments(options)) {
        printMetrics(title, { essays: essayCount, ...countLabels(suggestions) });
        for (const [kind, group] of Map.groupBy(suggestions, ({ key }) => key.replace(/-+\d+$/, '')))
          printMetrics(`  ${kind}`, countLabels(group));
        if (options.unlabelled)
          suggestions.filter(({ isAccepted }) => isAccepted === undefined).forEach(printSuggestion);
      }
    });
}
