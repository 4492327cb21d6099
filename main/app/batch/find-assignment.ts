import { parse, resolve, sep } from 'node:path';
import type { AssignmentSummary } from '../../domain/assignments/assignment.ts';
import { areUnrelatedEssays, chooseUnusedTitle, haveSameEssays } from '../../domain/assignments/default-title.ts';
import type { Extraction } from '../../domain/submissions/extraction.ts';
import { hashContent } from '../../domain/submissions/versions.ts';
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { UserError } from '../../errors.ts';
import { loadInputPathHash } from '../../store/assignment-inputs.ts';
import { loadEssays, loadEssayText } from '../../store/essays.ts';
import type { Store } from '../../store/store.ts';
import type { ExtractionRequest } from '../../workers/tasks.ts';
import { listAssignments } from '../assignments/assignments.ts';
import { getRealPath } from '../export/output-paths.ts';
import type { StoreService, WorkersService } from '../services.ts';

export interface AssignmentMatch {
  title: string;
  /** Absent if the assignment is new. */
  id?: number;
  /** It has `id` only because this command created it. */
  isNew?: boolean;
}

export const listClassAssignments = (services: StoreService, name: string): AssignmentSummary[] =>
  listAssignments(services).filter(({ className }) => className.toLowerCase() === name.toLowerCase());

export const hashInputPath = (path: string): string => hashContent(getRealPath(path));

const loadTexts = (store: Store, assignmentId: number): string[] =>
  loadEssays(store, assignmentId).flatMap(({ id }) => loadEssayText(store, id).text ?? []);

const listTexts = ({ essays }: Extraction): string[] => essays.map(({ text }) => text);

/** Without `options.title`, an assignment is identified by its first input's path or by its essays, not by a name alone. */
export async function findAssignment(
  services: StoreService & WorkersService,
  request: ExtractionRequest,
  options: { class: string; title?: string },
): Promise<AssignmentMatch> {
  const { store, workers } = services;
  const assignments = listClassAssignments(services, options.class);
  if (options.title !== undefined)
    return assignments.find(({ title }) => title === options.title) ?? { title: options.title };

  const pathHash = hashInputPath(request.paths[0]);
  const samePath = assignments.find(({ id }) => loadInputPathHash(store, id) === pathHash);
  if (samePath) return samePath;

  const { dir, name } = parse(sanitiseName(resolve(request.paths[0])));
  const namesakes = assignments.filter(({ title }) => title === name || title.endsWith(`/${name}`));
  if (namesakes.length > 0) {
    const texts = listTexts(await workers.run('extractSubmissions', request));
    const sameEssays = namesakes.find(({ id }) => {
      const storedTexts = loadTexts(store, id);
      return storedTexts.length === 0 || haveSameEssays(texts, storedTexts);
    });
    if (sameEssays) return sameEssays;
  }
  const takenTitles = new Set(assignments.map(({ title }) => title));
  return { title: chooseUnusedTitle(name, dir.split(sep).filter(Boolean), takenTitles) };
}

/** Keeps a new set of essays at a reused path from displacing those of the assignment that the path identifies. */
export function checkEssaysBelong(store: Store, { id, title }: AssignmentMatch, extraction: Extraction): void {
  if (id === undefined || !areUnrelatedEssays(listTexts(extraction), loadTexts(store, id))) return;
  throw new UserError(
    `None of these essays is like those that "${title}" already has. Give --title with a new name to start another assignment, or --title "${title}" to add them to that one.`,
  );
}
