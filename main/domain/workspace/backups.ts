/** A 'damaged' file cannot be restored. It is retained with the backups for manual data recovery. */
export type BackupReason = 'daily' | 'manual' | 'before-update' | 'before-restore' | 'damaged';

export interface Backup {
  name: string;
  /** In ISO 8601. */
  createdAt: string;
  reason: BackupReason;
  byteCount: number;
}

const MAX_DAILY_BACKUPS = 5;
const MAX_MANUAL_BACKUPS = 3;
/** Applies to all but daily backups, which would otherwise retain deleted work indefinitely. */
const MAX_BACKUP_AGE_MS = 30 * 24 * 3600 * 1000;

/** `backups` is ordered newest first. Damaged files never expire. */
export function selectExpiredBackups(backups: Backup[], nowMs: number): Backup[] {
  return [...Map.groupBy(backups, ({ reason }) => reason)].flatMap(([reason, group]) =>
    group.filter(({ createdAt }, index) => {
      if (reason === 'damaged') return false;
      if (reason === 'daily') return index >= MAX_DAILY_BACKUPS;
      const isRecent = nowMs - Date.parse(createdAt) < MAX_BACKUP_AGE_MS;
      return !isRecent || (reason === 'manual' && index >= MAX_MANUAL_BACKUPS);
    }),
  );
}
