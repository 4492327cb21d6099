import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron';
import type { Bridge } from '../api/api.ts';

function subscribeToChannel<Message>(channel: string, listener: (message: Message) => void): () => void {
  const relay = (_: IpcRendererEvent, message: Message): void => listener(message);
  ipcRenderer.on(channel, relay);
  return () => void ipcRenderer.off(channel, relay);
}

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  // Only a `File` that the user dropped has a path, so the renderer cannot supply an arbitrary one.
  drop: (id, files) => ipcRenderer.invoke('drop', { id, paths: files.map((file) => webUtils.getPathForFile(file)) }),
  onEvent: (listener) => subscribeToChannel('event', listener),
  onAlert: (listener) => subscribeToChannel('alert', listener),
  onCommand: (listener) => subscribeToChannel('command', listener),
};

contextBridge.exposeInMainWorld('secondReader', bridge);
