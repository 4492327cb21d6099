import { ARGUMENT_DETECTORS } from './argument-traits.ts';
import { SOURCE_DETECTORS } from './source-traits.ts';
import { STYLE_DETECTORS } from './style-traits.ts';
import type { Trait, TraitDetector, TraitInputs, TraitPassage } from './traits.ts';

const DETECTORS: Record<Trait, TraitDetector> = { ...SOURCE_DETECTORS, ...ARGUMENT_DETECTORS, ...STYLE_DETECTORS };

/** Each detector runs on first use. */
export function createTraitFinder(inputs: TraitInputs): (trait: Trait) => TraitPassage[] {
  const cache = new Map<Trait, TraitPassage[]>();
  return (trait) => {
    if (!cache.has(trait)) cache.set(trait, DETECTORS[trait](inputs));
    return cache.get(trait)!;
  };
}
