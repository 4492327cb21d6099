import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, BrowserWindow, nativeTheme, net, protocol, session } from 'electron';
import { loadWindowSize, saveSizeOnClose } from './window-size.ts';

const OUTPUT_DIRECTORY = join(import.meta.dirname, '..');
const PAGE_DIRECTORY = join(OUTPUT_DIRECTORY, 'renderer');
export const PAGE_ORIGIN = 'app://second-reader';

/** Must run before the app is ready. */
export function prepareChromium(): void {
  // In addition to the content security policy, disables DNS resolution and proxy discovery.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
}

/** Serves the built renderer and blocks all other requests, so no essay leaves the computer. */
function restrictSession(): void {
  // The URL parser has already resolved every "..", so the path stays inside `PAGE_DIRECTORY`.
  protocol.handle('app', ({ url }) => net.fetch(pathToFileURL(join(PAGE_DIRECTORY, new URL(url).pathname)).href));
  const { defaultSession } = session;
  // Allows file: URLs only for the handler above, whose requests have no `webContents`.
  defaultSession.webRequest.onBeforeRequest(({ url, webContents }, callback) =>
    callback({ cancel: !(/^(?:app|data|devtools):/.test(url) || (url.startsWith('file:') && !webContents)) }),
  );
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setPermissionRequestHandler((_contents, _permission, callback) => callback(false));
  // Chromium's spell checker would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
}

export function openWindow(): BrowserWindow {
  restrictSession();
  const { maximized, ...size } = loadWindowSize();
  const window = new BrowserWindow({
    ...size,
    minWidth: 900,
    minHeight: 560,
    title: 'Second Reader',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191a1d' : '#f8f7f4',
    webPreferences: {
      preload: join(OUTPUT_DIRECTORY, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  saveSizeOnClose(window);
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  // The content security policy does not cover WebRTC.
  window.webContents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);
  return window;
}
