import type { Genre } from '../../../models/scorer/genre.ts';
import type { Rubric } from './rubric.ts';
import argumentative from './starters/argumentative.json' with { type: 'json' };
import englishLearner from './starters/english-learner.json' with { type: 'json' };
import explanatory from './starters/explanatory.json' with { type: 'json' };
import literaryAnalysis from './starters/literary-analysis.json' with { type: 'json' };
import narrative from './starters/narrative.json' with { type: 'json' };
import sourceBased from './starters/source-based.json' with { type: 'json' };

export interface StarterRubric {
  /** The name that `--rubric` accepts. */
  key: string;
  genre: Genre;
  rubric: Rubric;
}

/** The first is the default. */
export const STARTER_RUBRICS: StarterRubric[] = [
  { key: 'argumentative', genre: 'argumentative', rubric: argumentative },
  { key: 'source-based', genre: 'source-based', rubric: sourceBased },
  { key: 'explanatory', genre: 'explanatory', rubric: explanatory },
  { key: 'literary-analysis', genre: 'literary-analysis', rubric: literaryAnalysis },
  { key: 'narrative', genre: 'narrative', rubric: narrative },
  { key: 'english-learner', genre: 'argumentative', rubric: englishLearner },
];
