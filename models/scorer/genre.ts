export const GENRES = ['argumentative', 'source-based', 'explanatory', 'literary-analysis', 'narrative'] as const;
export type Genre = (typeof GENRES)[number];
