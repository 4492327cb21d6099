// The groups of one question's answers as the teacher marks them on one criterion.
import { isSureEstimate } from '../../../models/answers/answer-task.ts';
import type { FlagKind } from '../../../models/flags/flags.ts';
import { getTitlePassage, type Answer } from '../assignments/answers.ts';
import { isUnapproved, type ScoreCell } from '../grades/grade.ts';

/** The teacher marks this many groups of a question before the model's scores are shown. */
export const FIRST_ROUND_GROUP_COUNT = 8;

export interface ClassAnswer {
  essayId: number;
  /** Empty if it is blank. */
  text: string;
  /** Equal for the answers that say the same thing. */
  cluster: number;
  /** The teacher moved it out of its cluster. */
  isSeparated: boolean;
  cell: ScoreCell | null;
  comment: string;
  flagKinds: FlagKind[];
}

/** 'open' has no score, or one that is still hidden. */
export type GroupState = 'marked' | 'approved' | 'sure' | 'unsure' | 'open';

/** Answers that say the same thing and have one state, score and comment, so that one decision suits them all. */
export interface AnswerGroup {
  /** The distinct texts, the most typical first. */
  variants: { text: string; essayIds: number[] }[];
  state: GroupState;
  score: number | null;
  /** The expected number of its answers to which the teacher would give another score. */
  expectedErrorCount: number;
  comment: string;
  flagKinds: FlagKind[];
  isBlank: boolean;
  isSeparated: boolean;
}

export const isSettled = (cell: ScoreCell | null): boolean => cell !== null && !isUnapproved(cell);

export const listEssayIds = ({ variants }: Pick<AnswerGroup, 'variants'>): number[] =>
  variants.flatMap(({ essayIds }) => essayIds);

export const getClusterKey = ({ cluster, isSeparated, text }: ClassAnswer): number | string =>
  isSeparated ? text : cluster;

/** A blank answer's score is a rule, so it gives nothing away. */
function getState({ cell, text, isSeparated, flagKinds }: ClassAnswer, areScoresShown: boolean): GroupState {
  if (cell?.by === 'teacher') return 'marked';
  if (cell?.isApproved) return 'approved';
  if (!cell || (!areScoresShown && text !== '')) return 'open';
  // The model scores a separated answer from the group that the teacher says it does not belong to.
  return isSureEstimate(cell) && !isSeparated && flagKinds.length === 0 ? 'sure' : 'unsure';
}

export function buildAnswerGroups(answers: ClassAnswer[], areScoresShown: boolean): AnswerGroup[] {
  const rows = answers.map((answer) => {
    const state = getState(answer, areScoresShown);
    return { ...answer, state, score: state === 'open' ? null : answer.cell!.score };
  });
  // Doubt about one wording makes the group unsure, and does not split it.
  const groups = Map.groupBy(rows, (row) =>
    JSON.stringify([getClusterKey(row), row.state === 'unsure' ? 'sure' : row.state, row.score, row.comment]),
  );
  return [...groups.values()].map((members) => {
    const { state, score, comment, text, isSeparated } = members.find((row) => row.state === 'unsure') ?? members[0];
    return {
      variants: [...Map.groupBy(members, (member) => member.text)].map(([variantText, same]) => ({
        text: variantText,
        essayIds: same.map(({ essayId }) => essayId),
      })),
      state,
      score,
      expectedErrorCount: state === 'open' ? 0 : members.reduce((sum, { cell }) => sum + cell!.errorProbability, 0),
      comment,
      flagKinds: [...new Set(members.flatMap(({ flagKinds }) => flagKinds))],
      isBlank: text === '',
      isSeparated,
    };
  });
}

/** The number of groups to mark before the model's scores are shown. */
export function countFirstRoundRemainder(answers: ClassAnswer[]): number {
  const clusters = [
    ...Map.groupBy(
      answers.filter(({ text }) => text !== ''),
      getClusterKey,
    ).values(),
  ];
  const markedCount = clusters.filter((members) => members.some(({ cell }) => cell?.by === 'teacher')).length;
  return Math.max(0, Math.min(FIRST_ROUND_GROUP_COUNT, clusters.length) - markedCount);
}

const STATE_RANKS: Record<GroupState, number> = { open: 0, unsure: 0, sure: 1, approved: 2, marked: 2 };

/** What needs the teacher comes first: the groups of `pickedIds` in that order, then the most doubtful or largest. */
export function sortAnswerGroups(groups: AnswerGroup[], pickedIds: number[]): AnswerGroup[] {
  const getPickIndex = (group: AnswerGroup): number => {
    const index = pickedIds.findIndex((id) => listEssayIds(group).includes(id));
    return index < 0 ? pickedIds.length : index;
  };
  const getDoubt = ({ state, expectedErrorCount }: AnswerGroup): number =>
    state === 'unsure' ? expectedErrorCount : 0;
  return groups
    .map((group) => ({ group, pickIndex: getPickIndex(group), size: listEssayIds(group).length }))
    .sort(
      (a, b) =>
        STATE_RANKS[a.group.state] - STATE_RANKS[b.group.state] ||
        Number(a.group.isBlank) - Number(b.group.isBlank) ||
        a.pickIndex - b.pickIndex ||
        getDoubt(b.group) - getDoubt(a.group) ||
        b.size - a.size,
    )
    .map(({ group }) => group);
}

/** The passage that carries a group's comment: the answer, or the question's title if that is blank. */
export function getCommentPassage(text: string, answer: Answer | undefined): { start: number; end: number } {
  if (!answer) return { start: 0, end: text.length };
  const { start, end } = answer;
  return start < end ? { start, end } : getTitlePassage(answer);
}
