import { existsSync } from 'node:fs';
import type { Genre } from '../../../models/scorer/genre.ts';
import { assignmentDetailsSchema } from '../../domain/assignments/assignment.ts';
import { resolveGenre } from '../../domain/assignments/genre.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { STARTER_RUBRICS } from '../../domain/rubrics/starters.ts';
import { haveSameContent } from '../../domain/rubrics/versions.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import { parseInput } from '../../domain/text/validation.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment, updateAssignmentDetails, updateAssignmentRubric } from '../../store/assignments.ts';
import { adoptTrainedModel } from '../../store/trained-models.ts';
import { countInvalidatedMarks, createAssignment } from '../assignments/assignments.ts';
import { importRubric, importText } from '../import/documents.ts';
import { bindRubric } from '../import/worksheets.ts';
import type { StoreService, WorkersService } from '../services.ts';
import type { AssignmentMatch } from './find-assignment.ts';

export interface AssignmentOptions {
  /** A starter rubric's key or a path. */
  rubric?: string;
  genre?: Genre;
  /** Paths. */
  prompt?: string[];
  source?: string[];
  class: string;
}

async function findRubric(
  services: WorkersService,
  nameOrPath: string,
  onWarning: (message: string) => void,
): Promise<{ rubric: Rubric; genre?: Genre }> {
  const starter = STARTER_RUBRICS.find(({ key }) => normaliseTitle(key) === normaliseTitle(nameOrPath));
  if (starter) return starter;
  if (existsSync(nameOrPath)) return { rubric: await importRubric(services, nameOrPath, onWarning) };
  throw new UserError(
    `"${nameOrPath}" is neither a file nor a starter rubric (${STARTER_RUBRICS.map(({ key }) => key).join(', ')}).`,
  );
}

/** Creates the assignment, or updates the one that was matched. Omitted options keep their stored values. */
export async function setUpAssignment(
  services: StoreService & WorkersService,
  { id: existingId, title }: AssignmentMatch,
  options: AssignmentOptions,
  onWarning: (message: string) => void,
): Promise<number> {
  const { store } = services;
  const importTexts = (paths?: string[]): Promise<string[]> | undefined =>
    paths && Promise.all(paths.map((path) => importText(services, path)));
  const existing = existingId === undefined ? undefined : loadAssignment(store, existingId);

  const sources = (await importTexts(options.source)) ?? existing?.sources ?? [];
  const defaults = existing ?? STARTER_RUBRICS.find(({ key }) => key === (options.genre ?? STARTER_RUBRICS[0].key))!;
  const { rubric, genre } = options.rubric ? await findRubric(services, options.rubric, onWarning) : defaults;
  const details = parseInput(assignmentDetailsSchema, {
    title,
    classes: existing?.classes ?? [options.class],
    genre: resolveGenre(options.genre ?? genre ?? existing?.genre, sources),
    prompts: (await importTexts(options.prompt)) ?? existing?.prompts ?? [],
    sources,
  });
  if (!existing) return createAssignment(services, details, rubric);

  // The import that follows rescores the assignment, so nothing is scheduled here.
  updateAssignmentDetails(store, existing.id, details);
  const invalidatedCount = countInvalidatedMarks(services, existing.id, rubric);
  if (invalidatedCount > 0)
    onWarning(`Marks that do not fit "${rubric.name}", and are kept but no longer count: ${invalidatedCount}.`);
  const boundRubric = bindRubric(store, existing.id, rubric)?.rubric ?? rubric;
  // A file without comments leaves those that the teacher added in the window.
  const hasComments = boundRubric.criteria.some(({ levels }) => levels.some(({ comment }) => comment));
  if (!hasComments && haveSameContent(boundRubric, existing.rubric)) adoptTrainedModel(store, existing.id, boundRubric);
  else updateAssignmentRubric(store, existing, boundRubric);
  return existing.id;
}
