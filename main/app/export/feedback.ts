import { join } from 'node:path';
import { zipSync } from 'fflate';
import { getScopedTitle } from '../../domain/assignments/assignment.ts';
import type { Handout } from '../../domain/feedback/handout.ts';
import { describeWithheldWork, listExportNotes, type FeedbackFormat } from '../../domain/feedback/export-notes.ts';
import { describeOutdatedFeedback } from '../../domain/feedback/feedback.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssays, loadOriginal } from '../../store/essays.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import { listOutdatedFeedback } from '../feedback/feedback.ts';
import { listHandouts } from '../feedback/handouts.ts';
import { saveToTarget, type FileWriter, type SaveTarget } from '../save-file.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

export interface FeedbackScope {
  includeUnapproved: boolean;
  classId?: number;
}

export interface FeedbackOptions extends FeedbackScope {
  format: FeedbackFormat;
}

export interface SavedFeedback {
  /** Null if the user cancels. */
  file: string | null;
  /** Tells the teacher who did not get their own work back, and why. */
  notes: string[];
}

/** A warning to show before an export, if scores have changed since the teacher edited their feedback. */
export function getOutdatedWarning(
  { store }: StoreService,
  assignmentId: number,
  { includeUnapproved, classId }: FeedbackScope,
  /** By essay id, in place of the students' names. */
  labels: Partial<Record<number, string>> = {},
): string | null {
  const essayIds = new Set(filterByClass(loadEssays(store, assignmentId), classId).map(({ id }) => id));
  const outdated = listOutdatedFeedback({ store }, assignmentId, includeUnapproved).filter(({ essayId }) =>
    essayIds.has(essayId),
  );
  return outdated.length > 0
    ? describeOutdatedFeedback(outdated.map(({ essayId, label }) => labels[essayId] ?? label))
    : null;
}

async function loadHandouts(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  { includeUnapproved, classId }: FeedbackScope,
): Promise<Handout[]> {
  await scheduler.waitUntilIdle(assignmentId);
  const handouts = listHandouts(store, loadAssignment(store, assignmentId), includeUnapproved, classId);
  if (handouts.length === 0) throw new UserError('There is no work to hand back yet.');
  return handouts;
}

/** Each original is loaded only when a worker is ready for it. */
async function renderFiles(
  services: ScoringServices,
  assignmentId: number,
  options: FeedbackOptions,
): Promise<{ files: [name: string, bytes: Uint8Array][]; notes: string[] }> {
  const { store, workers } = services;
  const handouts = await loadHandouts(services, assignmentId, options);
  const results = await mapConcurrently(workers, handouts, (handout) =>
    workers.run('renderFeedbackFile', {
      handout,
      original: handout.hasOriginal && !handout.classmateData ? loadOriginal(store, handout.essayId).bytes : undefined,
      format: options.format === 'original' ? undefined : options.format,
    }),
  );
  return {
    files: results.map(({ format, bytes }, index) => [`${handouts[index].fileName}.${format}`, bytes]),
    notes: listExportNotes(
      handouts,
      handouts.filter((_, index) => results[index].isFallback),
    ),
  };
}

const getTitle = ({ store }: ScoringServices, assignmentId: number, { classId }: FeedbackScope): string =>
  getScopedTitle(loadAssignment(store, assignmentId), classId);

/** Saves one zip with a feedback file for each essay. */
export async function exportFeedback(
  services: ScoringServices,
  assignmentId: number,
  options: FeedbackOptions,
  target: SaveTarget,
): Promise<SavedFeedback> {
  let notes: string[] = [];
  const file = await saveToTarget(target, `${getTitle(services, assignmentId, options)} feedback.zip`, async () => {
    const rendered = await renderFiles(services, assignmentId, options);
    notes = rendered.notes;
    // Both formats are already compressed.
    return zipSync(Object.fromEntries(rendered.files), { level: 0 });
  });
  return { file, notes };
}

/** Saves a feedback file for each essay in `directory`. */
export async function exportFeedbackFiles(
  services: ScoringServices,
  assignmentId: number,
  options: FeedbackOptions,
  directory: string,
  saveFile: FileWriter,
): Promise<{ fileCount: number; notes: string[] }> {
  const { files, notes } = await renderFiles(services, assignmentId, options);
  for (const [name, bytes] of files) await saveFile(join(directory, name), bytes);
  return { fileCount: files.length, notes };
}

/** Saves every student's handout as one PDF to print on both sides. */
export async function exportClassPdf(
  services: ScoringServices,
  assignmentId: number,
  scope: FeedbackScope,
  target: SaveTarget,
): Promise<SavedFeedback> {
  const title = getTitle(services, assignmentId, scope);
  let notes: string[] = [];
  const file = await saveToTarget(target, `${title} feedback.pdf`, async () => {
    const handouts = await loadHandouts(services, assignmentId, scope);
    notes = describeWithheldWork(handouts);
    return services.workers.run('renderClassPdf', { title, handouts });
  });
  return { file, notes };
}
