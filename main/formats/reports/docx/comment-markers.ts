// Inserts comment markers into a Word file's XML, splitting runs where a passage starts or ends inside one.
import { escapeUTF8 } from 'entities';
import { getOwnText, type TextSpan } from './word-text.ts';
import { findChild, getPrefix, isElement, type XmlElement } from './word-package.ts';

export interface Marker {
  span: TextSpan;
  /** In the span's text. For an atom, 0 is before it and any other offset is after it. */
  offset: number;
  xml: string;
}

/** Replaces a range of the XML. */
export interface XmlEdit {
  start: number;
  end: number;
  xml: string;
}

export const sliceElement = (xml: string, { startIndex, endIndex }: XmlElement): string =>
  xml.slice(startIndex!, endIndex! + 1);

/** `edits` must not overlap. Insertions at one offset keep their order. */
export function applyEdits(xml: string, edits: XmlEdit[]): string {
  let [result, offset] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += xml.slice(offset, edit.start) + edit.xml;
    offset = edit.end;
  }
  return result + xml.slice(offset);
}

/** Each piece has the run's properties. A tracked change of them needs a new id in each copy. */
function splitRun(xml: string, run: XmlElement, markers: Marker[], createId: () => number): string {
  const properties = findChild(run, 'rPr');
  const openingTag = xml.slice(run.startIndex!, run.children[0].startIndex!);
  let propertiesXml = properties ? sliceElement(xml, properties) : '';
  let [result, content] = ['', ''];
  function closePiece(): void {
    if (!content) return;
    result += `${openingTag}${propertiesXml}${content}</${run.name}>`;
    content = '';
    propertiesXml = propertiesXml.replace(/(?<=:id=["'])\d+/g, () => String(createId()));
  }
  const markersByElement = Map.groupBy(markers, ({ span }) => span.element);
  for (const child of run.children.filter(isElement)) {
    if (child === properties) continue;
    const childMarkers = markersByElement.get(child) ?? [];
    const isSplit = childMarkers.some(
      ({ span, offset }) => span.kind === 'text' && offset % (span.end - span.start) > 0,
    );
    const [text, name] = [getOwnText(child), `${getPrefix(run)}t`];
    let writtenLength = 0;
    const writeUpTo = (offset: number): void => {
      if (!isSplit) content += offset > 0 && writtenLength === 0 ? sliceElement(xml, child) : '';
      else if (text.slice(writtenLength, offset))
        content += `<${name} xml:space="preserve">${escapeUTF8(text.slice(writtenLength, offset))}</${name}>`;
      writtenLength = offset;
    };
    for (const marker of childMarkers.toSorted((a, b) => a.offset - b.offset)) {
      writeUpTo(marker.offset);
      closePiece();
      result += marker.xml;
    }
    writeUpTo(Infinity);
  }
  closePiece();
  return result;
}

/** Markers at one position keep their order. `createId` returns an unused annotation id. */
export function createMarkerEdits(xml: string, markers: Marker[], createId: () => number): XmlEdit[] {
  return [...Map.groupBy(markers, ({ span }) => span.run)].flatMap(([run, runMarkers]) => {
    if (run) return { start: run.startIndex!, end: run.endIndex! + 1, xml: splitRun(xml, run, runMarkers, createId) };
    return runMarkers.map(({ span: { element }, offset, xml: markerXml }) => {
      const start = offset === 0 ? element.startIndex! : element.endIndex! + 1;
      return { start, end: start, xml: markerXml };
    });
  });
}
