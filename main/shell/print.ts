import { WebContentsView, type WebContents } from 'electron';
import PQueue from 'p-queue';

/** A page accumulates the content security policy of every document written into it, so it is reloaded periodically. */
const MAX_PRINTS_PER_PAGE = 50;

/** Returns the id of the page's frame. */
async function loadBlankPage(contents: WebContents): Promise<string> {
  await contents.loadURL('data:text/html,');
  if (!contents.debugger.isAttached()) contents.debugger.attach();
  const tree = (await contents.debugger.sendCommand('Page.getFrameTree')) as { frameTree: { frame: { id: string } } };
  return tree.frameTree.frame.id;
}

/**
 * Prints documents serially in a hidden view with JavaScript disabled. Each replaces the content of the same page,
 * because a navigation starts a new renderer process, which takes twice as long as the printing.
 */
export function createPdfPrinter(): (html: string) => Promise<Uint8Array> {
  let view: WebContentsView | undefined;
  let page: { frameId: string; printCount: number } | undefined;
  const queue = new PQueue({ concurrency: 1 });
  async function printDocument(html: string): Promise<Uint8Array> {
    view ??= new WebContentsView({ webPreferences: { sandbox: true, javascript: false, spellcheck: false } });
    const { webContents } = view;
    if (!page || page.printCount >= MAX_PRINTS_PER_PAGE || webContents.isCrashed())
      page = { frameId: await loadBlankPage(webContents), printCount: 0 };
    page.printCount++;
    await webContents.debugger.sendCommand('Page.setDocumentContent', { frameId: page.frameId, html });
    return webContents.printToPDF({ printBackground: true, generateTaggedPDF: true });
  }
  return (html) =>
    queue.add(() =>
      printDocument(html).catch((error: unknown) => {
        page = undefined;
        throw error;
      }),
    );
}
