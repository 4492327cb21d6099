import { screen, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { loadSettings, saveSettings } from './settings-file.ts';

const FILE_NAME = 'window.json';
const sizeSchema = z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() });
type WindowSize = z.infer<typeof sizeSchema>;

/** The size at the last exit, clamped to the current display's work area. */
export function loadWindowSize(): WindowSize {
  const screenSize = screen.getPrimaryDisplay().workAreaSize;
  const size = loadSettings(FILE_NAME, sizeSchema) ?? { width: 1280, height: 800, maximized: false };
  return { ...size, width: Math.min(size.width, screenSize.width), height: Math.min(size.height, screenSize.height) };
}

export function saveSizeOnClose(window: BrowserWindow): void {
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    saveSettings(FILE_NAME, { width, height, maximized: window.isMaximized() });
  });
}
