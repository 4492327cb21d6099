export const NETWORKS = [
  'self-attention',
  'self-attention-multi',
  'co-attention',
  'co-attention-multi',
  'reader',
] as const;
export type NetworkName = (typeof NETWORKS)[number];

/** The others learn the overall score alone. */
export const learnsTraits = (network: NetworkName): boolean => network === 'reader' || network.endsWith('-multi');

export const needsSource = (network: NetworkName): boolean => network.startsWith('co-attention');
