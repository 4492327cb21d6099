import { readNetworkFile } from '../networks/network-file.ts';
import { readManifest } from '../reader/manifest.ts';
import type { TunedModel } from './tuned-model.ts';
import { unpackHighlighter } from './highlighter.ts';

/** Whether `weights` were fitted on the states of a reader other than the shipped one, and so are never run. */
export function requiresOtherReader({ kind, weights }: Pick<TunedModel, 'kind' | 'weights'>): boolean {
  const { version } = readManifest();
  if (kind === 'highlights') return !unpackHighlighter(weights, version);
  const file = readNetworkFile(weights);
  return file?.design.network === 'reader' && file.shippedVersion !== version;
}
