import { z } from 'zod';
import { getPageDocument, getPagePicture, getPdfResource } from '../app/marking/pages.ts';
import { defineMethod, essayIdSchema } from './method.ts';

export const pageMethods = {
  getPageDocument: defineMethod(essayIdSchema, (services, { essayId }) => getPageDocument(services, essayId)),
  getPagePicture: defineMethod(
    essayIdSchema.extend({ pageIndex: z.number().int().min(0) }),
    (services, { essayId, pageIndex }) => getPagePicture(services, essayId, pageIndex),
  ),
  getPdfResource: defineMethod(
    z.object({
      kind: z.enum(['cMapUrl', 'standardFontDataUrl', 'wasmUrl']),
      fileName: z.string().regex(/^[\w-]+\.(?:bcmap|pfb|ttf|wasm)$/),
    }),
    (_services, { kind, fileName }) => getPdfResource(kind, fileName),
  ),
};
