// Rubric rows that are stated as counts. Each level also has the least count that earns it, which is the ground truth.

export type CountUnit = 'quotations' | 'paragraphs' | 'words';

export interface CountRow {
  name: string;
  unit: CountUnit;
  /** From the best level to the worst. */
  levels: [points: number, minCount: number, description: string][];
}

// prettier-ignore
export const COUNT_ROWS: CountRow[] = [
  { name: 'Text evidence', unit: 'quotations', levels: [
    [4, 3, 'At least three direct quotations from the article'], [3, 2, 'Two direct quotations'], [2, 1, 'One direct quotation'], [1, 0, 'No quotations']] },
  { name: 'Quotes', unit: 'quotations', levels: [
    [3, 3, '3+ quotes'], [2, 1, '1-2 quotes'], [0, 0, 'None']] },
  { name: 'Use of the passage', unit: 'quotations', levels: [
    [10, 2, 'You quoted the passage twice or more.'], [5, 1, 'You quoted the passage only once.'], [0, 0, 'You never quoted the passage.']] },
  { name: 'Number of direct quotes', unit: 'quotations', levels: [
    [5, 4, 'Four or more'], [4, 3, 'Three'], [3, 2, 'Two'], [2, 1, 'One'], [1, 0, 'Zero']] },
  { name: 'Support', unit: 'quotations', levels: [
    [2, 2, 'Student includes a minimum of two (2) quotations taken from the reading.'], [0, 0, 'Student includes fewer than two quotations.']] },
  { name: 'Quoting (3 required)', unit: 'quotations', levels: [
    [6, 3, 'All three quotes are there'], [4, 2, 'Missing one quote'], [2, 1, 'Missing two quotes'], [0, 0, 'Did not quote the text']] },
  { name: 'Evidence', unit: 'quotations', levels: [
    [1, 3, 'More than two word-for-word excerpts from the source, in quotation marks'], [2, 1, 'One or two word-for-word excerpts'], [3, 0, 'Nothing is quoted']] },
  { name: 'Paragraphs', unit: 'paragraphs', levels: [
    [4, 5, 'Essay has five or more paragraphs'], [3, 4, 'Essay has four paragraphs'], [2, 3, 'Essay has three paragraphs'], [1, 0, 'Essay has two paragraphs or less']] },
  { name: 'Five-paragraph format', unit: 'paragraphs', levels: [
    [5, 5, 'Wrote at least 5 paragraphs'], [0, 0, 'Did not write 5 paragraphs']] },
  { name: 'Structure', unit: 'paragraphs', levels: [
    [15, 6, '6 paragraphs and up'], [10, 4, '4 to 5 paragraphs'], [5, 0, 'Under 4 paragraphs']] },
  { name: 'Paragraph count', unit: 'paragraphs', levels: [
    [3, 5, '≥ 5'], [2, 4, '4'], [1, 0, '≤ 3']] },
  { name: 'Length', unit: 'words', levels: [
    [4, 300, '300 words or more'], [3, 200, '200–299 words'], [2, 100, '100–199 words'], [1, 0, 'Fewer than 100 words']] },
  { name: 'Meets the 150-word minimum', unit: 'words', levels: [
    [1, 150, 'Yes'], [0, 0, 'No']] },
  { name: 'Word count', unit: 'words', levels: [
    [20, 401, 'Over 400'], [15, 250, 'Between 250 and 400'], [10, 75, 'Between 75 and 249'], [5, 0, 'Below 75']] },
  { name: 'Effort', unit: 'words', levels: [
    [3, 200, 'I wrote no fewer than two hundred words.'], [2, 100, 'I wrote at least one hundred words.'], [1, 0, 'My response is shorter than one hundred words.']] },
];
