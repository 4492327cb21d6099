import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../api/api.ts';

export function installMenus(window: BrowserWindow): void {
  const isMac = process.platform === 'darwin';
  const createCommandItem = (id: MenuCommand, label: string, accelerator?: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator,
    click: () => window.webContents.send('command', id),
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          createCommandItem('new', 'New Assignment', 'CmdOrCtrl+N'),
          createCommandItem('home', 'Your Classes', 'CmdOrCtrl+Shift+H'),
          createCommandItem('trash', 'Trash'),
          createCommandItem('data', 'Backups and Privacy', 'CmdOrCtrl+,'),
          { type: 'separator' },
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          createCommandItem('undo', 'Undo', 'CmdOrCtrl+Z'),
          createCommandItem('redo', 'Redo', 'CmdOrCtrl+Shift+Z'),
          { type: 'separator' },
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: '&View',
        submenu: [
          createCommandItem('find', 'Search the Class', 'CmdOrCtrl+F'),
          createCommandItem('names', 'Hide or Show Names', 'CmdOrCtrl+Shift+N'),
          { type: 'separator' },
          { role: 'zoomIn' },
          // On most keyboards the plus sign needs Shift.
          { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { type: 'separator' },
          { role: 'togglefullscreen' },
        ],
      },
      { role: 'windowMenu' },
    ]),
  );
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}
