/** Rows render in blocks, with one block of overscan on each side, so most scroll frames change nothing. */
const BLOCK_ROW_COUNT = 16;

/** `top` is the first row's offset from the top of the viewport. Lengths are in pixels; `endIndex` is exclusive. */
export function getVisibleRowRange(
  rowCount: number,
  rowHeight: number,
  top: number,
  windowHeight: number,
): { startIndex: number; endIndex: number } {
  const blockHeight = BLOCK_ROW_COUNT * rowHeight;
  const firstBlock = Math.max(0, Math.min(Math.floor(-top / blockHeight), Math.floor(rowCount / BLOCK_ROW_COUNT)) - 1);
  return {
    startIndex: firstBlock * BLOCK_ROW_COUNT,
    endIndex: Math.min(rowCount, (firstBlock + Math.ceil(windowHeight / blockHeight) + 3) * BLOCK_ROW_COUNT),
  };
}
