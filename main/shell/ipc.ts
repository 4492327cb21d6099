import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { dispatchCall, toIpcResult } from '../api/api.ts';
import { previewPaths } from '../api/import-methods.ts';
import type { Application } from '../app/application.ts';
import { parseInput } from '../domain/text/validation.ts';
import { PAGE_ORIGIN } from './window.ts';

const dropSchema = z.object({
  id: z.number().int(),
  paths: z.array(z.string().min(1, 'Only saved files and folders can be dropped')),
});

function checkSender({ senderFrame }: IpcMainInvokeEvent): void {
  if (senderFrame?.origin !== PAGE_ORIGIN)
    throw new Error(`IPC sender origin must be ${PAGE_ORIGIN}, not ${senderFrame?.origin}.`);
}

/** Registers the renderer's only two channels into the application. */
export function registerIpcHandlers(application: Application): void {
  ipcMain.handle('call', async (event, name: string, input: unknown) => {
    checkSender(event);
    return dispatchCall(await application.getServices(), name, input);
  });
  ipcMain.handle('drop', (event, input: unknown) => {
    checkSender(event);
    return toIpcResult(async () => {
      const { id, paths } = parseInput(dropSchema, input);
      return previewPaths(await application.getServices(), id, paths);
    });
  });
}
