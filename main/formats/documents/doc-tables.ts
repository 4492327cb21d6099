// The tables of a Word 97-2003 file. Each row ends in a paragraph whose properties define its cells.
import { BlockBuilder, type Block, type CellGeometry } from './blocks.ts';
import { listParagraphProperties, parseProperties, ROW_DEFINITION_SPRM } from './doc-formatting.ts';

const SPRM = { inTable: 0x2416, rowEnd: 0x2417, propertiesInData: 0x6646 };
const CELL_RECORD_BYTES = 20;

/** One paragraph of the body. `endOffset` is that of its mark in the WordDocument stream. */
export interface DocParagraph {
  text: string;
  endOffset: number;
  endsCell: boolean;
}

const indexProperties = (properties: Buffer): Map<number, Buffer> => new Map(parseProperties(properties));

/** `definition` has its length, the cell count, the cells' edges in twips and then a record for each cell. */
function parseRowDefinition(definition: Buffer | undefined): CellGeometry[] {
  const count = definition?.[2] ?? 0;
  const recordsOffset = 3 + 2 * (count + 1);
  if (!definition || definition.length < recordsOffset) return [];
  return Array.from({ length: count }, (_, index) => ({
    width: definition.readInt16LE(5 + 2 * index) - definition.readInt16LE(3 + 2 * index),
    continuesAbove: ((definition[recordsOffset + index * CELL_RECORD_BYTES] >> 5) & 3) === 1,
  }));
}

export function buildDocBlocks(paragraphs: DocParagraph[], main: Buffer, table: Buffer, data: Buffer): Block[] {
  const runs = listParagraphProperties(main, table);
  const findProperties = (offset: number): Map<number, Buffer> => {
    let [low, high] = [0, runs.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (runs[middle].end <= offset) low = middle + 1;
      else high = middle;
    }
    const operands = indexProperties(runs[low]?.properties?.subarray(2) ?? Buffer.alloc(0));
    const pointer = operands.get(SPRM.propertiesInData);
    const start = pointer?.length === 4 ? pointer.readUInt32LE() + 2 : Infinity;
    return start > data.length ? operands : indexProperties(data.subarray(start, start + data.readUInt16LE(start - 2)));
  };

  const builder = new BlockBuilder();
  for (const { text, endOffset, endsCell } of paragraphs) {
    const properties = findProperties(endOffset);
    if (properties.get(SPRM.rowEnd)?.[0]) {
      builder.endRow(parseRowDefinition(properties.get(ROW_DEFINITION_SPRM)));
      continue;
    }
    builder.beginParagraph(endsCell || Boolean(properties.get(SPRM.inTable)?.[0]));
    builder.addBlock({ text });
    if (endsCell) builder.closeElement('cell');
  }
  builder.beginParagraph(false);
  return builder.blocks;
}
