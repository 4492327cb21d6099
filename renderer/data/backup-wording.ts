import type { Backup, BackupReason } from '../../main/domain/workspace/backups.ts';

export const BACKUP_REASON_LABELS: Record<BackupReason, string> = {
  daily: 'Daily',
  manual: 'Made by you',
  'before-update': 'Before an update',
  'before-restore': 'Before a restore',
  damaged: 'A damaged file, kept in case it can be mended',
};

export const formatBackupTime = ({ createdAt }: Backup): string =>
  new Date(createdAt).toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'short' });

export const formatBackupSize = ({ byteCount }: Backup): string =>
  `${Math.max(0.1, byteCount / 1e6).toLocaleString(undefined, { maximumFractionDigits: 1 })} MB`;
