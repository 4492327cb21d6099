import type { FoundStudent } from '../../domain/students/erasure.ts';
import type { ScoringScheduler } from '../scoring/scheduler.ts';
import type { Workspace, WorkspaceErasure } from '../workspace/workspace.ts';

export interface ErasureServices {
  workspace: Workspace;
  /** Erasure reopens the store, so the scheduler must be obtained afterwards. */
  getScheduler(): Promise<ScoringScheduler>;
}

/** `scoring` has one promise for each assignment that is refitted without the student. The caller need not await them. */
export async function eraseStudent(
  { workspace, getScheduler }: ErasureServices,
  { identifiers }: FoundStudent,
): Promise<{ erasure: WorkspaceErasure; scoring: Promise<void>[] }> {
  const erasure = await workspace.eraseStudent(identifiers);
  const scheduler = await getScheduler();
  return { erasure, scoring: erasure.refitAssignmentIds.map((id) => scheduler.scheduleAnalysis(id)) };
}
