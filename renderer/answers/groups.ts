import type { AnswerGroupView } from '../../main/api/views.ts';

export const listEssayIds = ({ variants }: AnswerGroupView): number[] => variants.flatMap(({ essayIds }) => essayIds);

export const countAnswers = (groups: AnswerGroupView[]): number => groups.flatMap(listEssayIds).length;

export const needsDecision = ({ state }: AnswerGroupView): boolean => state === 'open' || state === 'unsure';

/** Keeps `groups` in the order of `previous`, so that nothing moves under the teacher's keys. New answers go last. */
export function orderGroups(groups: AnswerGroupView[], previous: AnswerGroupView[]): AnswerGroupView[] {
  const ranks = new Map(previous.flatMap(listEssayIds).map((id, rank) => [id, rank]));
  const getRank = (group: AnswerGroupView): number =>
    Math.min(...listEssayIds(group).map((id) => ranks.get(id) ?? ranks.size));
  return groups.toSorted((a, b) => getRank(a) - getRank(b));
}

/** The first group after `index` that needs a decision, wrapping round. */
export function findNextOpenGroup(groups: AnswerGroupView[], index: number): AnswerGroupView | undefined {
  return [...groups.slice(index + 1), ...groups.slice(0, index)].find(needsDecision);
}

/** The first of `groups` that holds an answer whose mark, approval, comment or separation differs from `previous`. */
export function findChangedGroup(groups: AnswerGroupView[], previous: AnswerGroupView[]): AnswerGroupView | undefined {
  const describeDecision = ({ state, score, comment, isSeparated }: AnswerGroupView): string =>
    JSON.stringify([(state === 'marked' || state === 'approved') && [state, score], comment.trim(), isSeparated]);
  const decisions = new Map(
    previous.flatMap((group) => listEssayIds(group).map((id) => [id, describeDecision(group)])),
  );
  return groups.find((group) => {
    const decision = describeDecision(group);
    return listEssayIds(group).some((id) => (decisions.get(id) ?? decision) !== decision);
  });
}

/** A mark with a comment, which one key gives to another group. */
export interface Preset {
  score: number;
  comment: string;
}

export const PRESET_KEYS = [...'asdfghjkl'];

/** The presets that `groups` use, parallel to `PRESET_KEYS`. One keeps its key in `previous` while it is in use. */
export function updatePresets(previous: (Preset | undefined)[], groups: AnswerGroupView[]): (Preset | undefined)[] {
  const getKey = ({ score, comment }: Preset): string => `${score} ${comment.trim()}`;
  const inUse = new Map(
    groups.flatMap(({ state, score, comment }) => {
      const preset = { score: score!, comment: comment.trim() };
      return state === 'marked' && preset.comment ? [[getKey(preset), preset] as const] : [];
    }),
  );
  const kept = PRESET_KEYS.map((_, index) => previous[index]).map((preset) =>
    preset && inUse.delete(getKey(preset)) ? preset : undefined,
  );
  const added = [...inUse.values()];
  return kept.map((preset) => preset ?? added.shift());
}
