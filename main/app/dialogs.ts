export type FileChoice =
  'essay-directory' | 'essay-files' | 'document' | 'rubric' | 'marks' | 'gradebook' | 'roster' | 'workspace';

/** The renderer never supplies a path: the user picks it in a dialog. A cancelled dialog returns no path. */
export interface Dialogs {
  chooseFiles(choice: FileChoice): Promise<string[]>;
  chooseSavePath(suggestedName: string): Promise<string | undefined>;
  /** Opens a copy of a document in the user's own program for it. */
  openDocument(fileName: string, bytes: Uint8Array): Promise<void>;
  /** Deletes the copies that `openDocument` made, and the dialogs' last directories. */
  deleteFileHistory(): Promise<void>;
  printPdf(html: string): Promise<Uint8Array>;
}
