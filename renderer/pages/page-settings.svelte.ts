// How pages are shown. These settings last until the window closes.
import { SvelteMap } from 'svelte/reactivity';

/** Multiples of the pane's width. */
export const ZOOM_STEPS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];

export const pageSettings = $state({
  zoom: 1,
  /** A typed PDF opens as pages. */
  prefersPages: false,
});

/** In degrees clockwise, by a file's `essayId`, and by that and a page's index. */
const rotations = new SvelteMap<string, number>();

export function stepZoom(offset: 1 | -1): void {
  pageSettings.zoom = ZOOM_STEPS[ZOOM_STEPS.indexOf(pageSettings.zoom) + offset] ?? pageSettings.zoom;
}

/** Without `pageIndex`, rotates every page of the file. */
export function addRotation(degrees: 90 | -90, essayId: number, pageIndex?: number): void {
  const key = `${essayId} ${pageIndex ?? ''}`;
  rotations.set(key, ((rotations.get(key) ?? 0) + degrees + 360) % 360);
}

export const getRotation = (essayId: number, pageIndex: number): number =>
  ((rotations.get(`${essayId} `) ?? 0) + (rotations.get(`${essayId} ${pageIndex}`) ?? 0)) % 360;
