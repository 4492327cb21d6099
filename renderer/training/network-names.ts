import type { NetworkName } from '../../models/networks/names.ts';

export const NETWORK_NAMES: Record<NetworkName, string> = {
  reader: 'The reader, fine-tuned',
  'self-attention': 'Self-attention, total only',
  'self-attention-multi': 'Self-attention, every criterion',
  'co-attention': 'Co-attention with the source, total only',
  'co-attention-multi': 'Co-attention with the source, every criterion',
};
