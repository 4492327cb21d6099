/** A title without its letter case, spacing or punctuation. */
export function normaliseTitle(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}%]/gu, '');
}

/** "Points: Ideas", "Ideas - Score" or "Ideas [Score]", as exports of rubrics and quizzes have it. */
const POINTS_AFFIX = /^(?:points?|scores?|marks?) ?[-–:] ?|(?:[ _](?:[-–] )?| ?[([])(?:score|mark|points)[)\]]?$/i;
/** A maximum or an id after a title: "Ideas (0-4)", "Ideas /4", "Ideas out of 4". */
const DETAIL_SUFFIX =
  / ?(?:[([](?!comment|feedback|note).*|(?:\/ ?|\bout of |\bmax\.? )\d+(?:\.\d+)?|\d{1,4} ?(?:points|pts)|%|(?<= )[x×] ?\d|Points Grade <.*)$/i;
const RATING_AFFIX = /^(?:rating|level|grade) ?[-–:] ?|[ _]rating$|[-–:] ?(?:level|grade)$/i;
const LIST_NUMBER = /^(?:(?:\d\d?|[a-z])[.)]|(?:criterion|row) (?:\d\d?|[a-z]) ?[.:–-]) /i;
/** A form's grid titles each of its rows "Question [Row]". */
const GRID_ROW = /^[^[\]]+ \[([^[\]]+)\]$/;

export const removePointsAffix = (title: string): string => title.replace(POINTS_AFFIX, '');
const removeDetails = (title: string): string => removePointsAffix(title.replace(DETAIL_SUFFIX, ''));
/** Also equal for "Organisation" and "Organization". */
const getLooseKey = (title: string): string =>
  normaliseTitle(
    removeDetails(title.replace(LIST_NUMBER, '')).replace(RATING_AFFIX, '').replaceAll('&', 'and'),
  ).replace(/(?<=[iy])s(?=at|e|ing)/g, 'z');

/** For each criterion, the indexes of the columns with its name, or else with its name and the plainest additions. */
export function findColumnsByTitle(header: string[], criteria: string[]): number[][] {
  const matches = criteria.map((): number[] => []);
  const matchedIndexes = new Set<number>();
  const matchKeys = (titleKeys: string[], nameKeys: string[]): void => {
    const takenIndexes = new Set(matchedIndexes);
    nameKeys.forEach((key, position) => {
      if (matches[position].length > 0 || key === '') return;
      matches[position] = [...header.keys()].filter((index) => titleKeys[index] === key && !takenIndexes.has(index));
      for (const index of matches[position]) matchedIndexes.add(index);
    });
  };
  const nameKeys = criteria.map(normaliseTitle);
  matchKeys(header.map(normaliseTitle), nameKeys);
  matchKeys(header.map(removeDetails).map(normaliseTitle), nameKeys);
  // Words in brackets, as in "Evidence (quotes)", are a part of the name that a column must have too.
  const looseKeys = criteria.map(getLooseKey);
  const isSafe = (key: string, position: number): boolean =>
    looseKeys.indexOf(key) === looseKeys.lastIndexOf(key) && !/[([][^\d()[\]]*[)\]]$/.test(criteria[position]);
  const safeKeys = looseKeys.map((key, position) => (isSafe(key, position) ? key : ''));
  matchKeys(header.map(getLooseKey), safeKeys);
  matchKeys(
    header.map((title) =>
      /^(?:comment|feedback|note)/i.test(title) ? '' : getLooseKey(GRID_ROW.exec(title)?.[1] ?? ''),
    ),
    safeKeys,
  );
  return matches;
}
