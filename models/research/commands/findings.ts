import { writeFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { ELEMENT_WEIGHTS_FILE } from '../../checks/elements.ts';
import { SPAN_TYPES } from '../../reader/reading.ts';
import { loadAnalysedEssays, loadElementEssays, type ElementSplit } from '../evaluation/element-findings.ts';
import { evaluateElement, evaluateErrorCount } from '../evaluation/evaluate-findings.ts';
import type { Part } from '../evaluation/evaluate-scorer.ts';
import {
  embedInParagraphs,
  evaluateElementAbsences,
  evaluateKeyPointAbsences,
  evaluateNamedSentences,
} from '../evaluation/evaluate-statements.ts';
import type { Directories } from '../evaluation/scored-prompts.ts';
import { computeCountAccuracy, fitElements } from '../training/fit-elements.ts';
import { listShortAnswers } from '../training/labelled-answers.ts';
import { addCommand, printMetrics } from './command.ts';
import { partOption } from './scorer.ts';

export function addFindingCommands(program: Command): void {
  addCommand(program, 'fit-elements', "fit the element checks to PERSUADE's dev essays").action(
    async (directories: Directories) => {
      writeFileSync(ELEMENT_WEIGHTS_FILE, JSON.stringify(fitElements(await loadAnalysedEssays(directories, 'dev'))));
    },
  );

  addCommand(program, 'elements', "measure the element checks against PERSUADE's spans")
    .addOption(new Option('--split <split>').choices(['dev', 'unseen']).default('dev'))
    .action(async (options: Directories & { split: ElementSplit }) => {
      const essays = await loadAnalysedEssays(options, options.split);
      for (const type of SPAN_TYPES) {
        printMetrics(type, {
          ...evaluateElement(essays, type, true),
          'exact count': computeCountAccuracy(essays, type),
        });
        printMetrics(`${type}, from highlights alone`, evaluateElement(essays, type, false));
      }
    });

  addCommand(program, 'statements', 'measure what a feedback draft says against human labels')
    .addOption(new Option('--split <split>').choices(['dev', 'unseen']).default('dev'))
    .option('--no-key-points', 'skip the key points, which need the matcher')
    .action(async (options: Directories & { split: ElementSplit; keyPoints: boolean }) => {
      const essays = await loadElementEssays(options, options.split);
      for (const type of SPAN_TYPES) printMetrics(`${type} is missing`, evaluateElementAbsences(essays, type));
      for (const type of SPAN_TYPES) printMetrics(`A sentence is ${type}`, evaluateNamedSentences(essays, type));
      if (!options.keyPoints) return;
      const answers = listShortAnswers(options.corpora, options.split === 'dev' ? 'dev' : 'test');
      printMetrics('A key point is missing from an answer', await evaluateKeyPointAbsences(answers));
      printMetrics(
        'A key point is missing from a paragraph',
        await evaluateKeyPointAbsences(embedInParagraphs(answers)),
      );
    });

  addCommand(program, 'error-count', "correlate the count of errors with ELLIPSE's scores")
    .addOption(partOption)
    .action(async ({ corpora, part }: Directories & { part: Part }) => {
      printMetrics('errors per word', await evaluateErrorCount(corpora, part));
    });
}
