// The precision of suggested margin comments. margin-comments.json is model-written and model-labelled: it has a
// teacher's comments on a few essays of the unseen prompts, and whether that teacher would accept each suggestion.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommentHistory } from '../../comments/match-comments.ts';
import { suggestComments, type Suggestion } from '../../comments/suggest-comments.ts';
import { hashString } from '../../text/hashing.ts';
import { readCorpus, readPrompts, UNSEEN_PROMPTS, type CorpusEssay } from '../training/corpora.ts';
import { loadAnalysedEssays } from './element-findings.ts';
import type { Directories } from './scored-prompts.ts';

interface LabelledComments {
  comments: { essayId: string; start: number; end: number; body: string }[];
  /** By `LabelledSuggestion.id`. */
  labels: Record<string, boolean | undefined>;
}

export interface LabelledSuggestion extends Suggestion {
  id: string;
  text: string;
  isAccepted: boolean | undefined;
}

export interface SuggestionGroup {
  title: string;
  essayCount: number;
  suggestions: LabelledSuggestion[];
}

/** From the end of each prompt's sample. The rules were revised after a run on as many from its start. */
const ESSAYS_PER_PROMPT = { commented: 15, uncommented: 150 };
/** The rules were fitted on ASAP's other two prompts with a source. */
const SOURCE_PROMPTS = ['asap-4', 'asap-6'];
const SOURCE_ESSAYS_PER_PROMPT = 100;

function buildHistory({ comments }: LabelledComments, essays: CorpusEssay[], prompt: string): CommentHistory {
  const commented = essays.filter(({ id }) => comments.some(({ essayId }) => essayId === id));
  const entries = comments.map(({ essayId, start, end, body }) => {
    const textIndex = commented.findIndex(({ id }) => id === essayId);
    return { body, uses: [{ start, end, textIndex, isSameAssignment: commented[textIndex].prompt === prompt }] };
  });
  return {
    comments: entries.toSorted((a, b) => Number(b.uses[0].isSameAssignment) - Number(a.uses[0].isSameAssignment)),
    texts: commented.map(({ text }) => text),
    studentNames: [],
  };
}

export async function evaluateComments(directories: Directories): Promise<SuggestionGroup[]> {
  const data = JSON.parse(readFileSync(join(import.meta.dirname, 'margin-comments.json'), 'utf8')) as LabelledComments;
  const suggest = (
    { id, text }: CorpusEssay,
    task: Partial<Parameters<typeof suggestComments>[0]>,
  ): LabelledSuggestion[] =>
    suggestComments({
      ...{ text, referenceList: '', genre: 'argumentative', prompts: [], sources: [], spans: [] },
      ...{ citationRules: [], silencedRules: [], ownComments: [] },
      history: { comments: [], texts: [], studentNames: [] },
      ...task,
    }).map((suggestion) => {
      const labelId = `${id} ${suggestion.start} ${hashString(suggestion.body)}`;
      return { ...suggestion, id: labelId, text, isAccepted: data.labels[labelId] };
    });

  const persuade = readCorpus(directories.corpora, 'persuade');
  const analysed = (await loadAnalysedEssays(directories, 'unseen')).filter(
    ({ id }) => !data.comments.some(({ essayId }) => essayId === id),
  );
  const selectEssays = (count: number): typeof analysed =>
    UNSEEN_PROMPTS.flatMap((id) => analysed.filter(({ prompt }) => prompt === id).slice(-count));
  const [commented, uncommented] = [ESSAYS_PER_PROMPT.commented, ESSAYS_PER_PROMPT.uncommented].map(selectEssays);
  const asap = readCorpus(directories.corpora, 'asap');
  const sourced = readPrompts(directories.corpora)
    .filter(({ id }) => SOURCE_PROMPTS.includes(id))
    .flatMap(({ id, task, source }) =>
      asap
        .filter(({ prompt }) => prompt === id)
        .slice(0, SOURCE_ESSAYS_PER_PROMPT)
        .map((essay) => suggest(essay, { genre: 'source-based', prompts: [task!], sources: [source!] })),
    );
  return [
    {
      title: 'the teacher’s comments',
      essayCount: commented.length,
      suggestions: commented
        .flatMap((essay) =>
          suggest(essay, { spans: essay.readerSpans, history: buildHistory(data, persuade, essay.prompt) }),
        )
        .filter(({ origin }) => origin !== 'finding'),
    },
    {
      title: 'findings in arguments',
      essayCount: uncommented.length,
      suggestions: uncommented.flatMap((essay) => suggest(essay, { spans: essay.readerSpans })),
    },
    { title: 'findings against a source', essayCount: sourced.length, suggestions: sourced.flat() },
  ];
}
