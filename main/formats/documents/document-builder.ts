import type { SourceParagraph } from '../../domain/submissions/source-format.ts';
import { getVisibleGap, isInvisible, type Appearance } from './appearance.ts';
import { BlockBuilder } from './blocks.ts';
import { checkCharacterCount, splitAtBreaks, type Paragraph, type ParsedDocument } from './paragraphs.ts';
import { hasScannedPictures, type FlowPicture } from './scans.ts';
import { decodeSymbols } from './symbol-fonts.ts';

/** Text outside the body. 'omitted' is what no reader sees as the student's: deletions, comments, placeholders. */
export interface SideText {
  kind: 'footnote' | 'margin' | 'contents' | 'omitted';
  text: string;
  /** Only for a footnote. */
  runs?: SourceParagraph;
}

export interface RunFormat extends Appearance {
  /** Undefined in the body. */
  destination?: SideText;
}

/** The body, or a text box inside it. Its output is deferred so that a text box does not split a paragraph. */
interface Flow {
  text: string;
  runs: SourceParagraph;
  hasText?: boolean;
  isProminent?: boolean;
  /** The paragraph is a drop cap or its mark is a tracked deletion, so the next paragraph continues it. */
  mergesWithNext?: boolean;
  output: (() => void)[];
  /** The output of the text boxes that are anchored in the current paragraph. */
  anchoredOutput: (() => void)[];
}

const createFlow = (): Flow => ({ text: '', runs: [], output: [], anchoredOutput: [] });

/** Sorts the formatted runs of a word processor's file or a web page into the parts of a `ParsedDocument`. */
export class DocumentBuilder {
  readonly #blockBuilder = new BlockBuilder();
  readonly #paragraphs: Paragraph[] = [];
  readonly #formattedParagraphs: SourceParagraph[] = [];
  readonly #sideTexts: SideText[] = [];
  readonly #hiddenPassages: string[] = [];
  readonly #pictures: FlowPicture[] = [];
  readonly #outerFlows: Flow[] = [];
  #flow = createFlow();
  #isInHiddenPassage = false;
  #characterCount = 0;

  createDestination(kind: SideText['kind'], text = ''): SideText {
    const destination = { kind, text };
    if (kind !== 'omitted') this.#sideTexts.push(destination);
    return destination;
  }

  appendText(rawText: string, format: RunFormat): void {
    if (!rawText || format.destination?.kind === 'omitted') return;
    let text = decodeSymbols(rawText, format.fontName);
    const length = text.trim().length;
    checkCharacterCount((this.#characterCount += length));
    if (isInvisible(format)) {
      if (!this.#isInHiddenPassage) this.#hiddenPassages.push('');
      this.#isInHiddenPassage = true;
      this.#appendHiddenText(text);
      text = getVisibleGap(text, format);
    } else if (length > 0) {
      this.#isInHiddenPassage = false;
      this.#flow.hasText ||= !format.destination;
    } else this.#appendHiddenText(text);
    const { destination } = format;
    (destination ?? this.#flow).text += text;
    if (!destination) this.#flow.runs.push({ text, format });
    else if (destination.kind === 'footnote')
      (destination.runs ??= []).push({ text, format: { ...format, isFootnote: true } });
  }

  #appendHiddenText(text: string): void {
    if (this.#isInHiddenPassage) this.#hiddenPassages[this.#hiddenPassages.length - 1] += text;
  }

  setParagraphStyle(style: Pick<Flow, 'isProminent' | 'mergesWithNext'>): void {
    this.#flow.isProminent = style.isProminent ?? this.#flow.isProminent;
    this.#flow.mergesWithNext = style.mergesWithNext ?? this.#flow.mergesWithNext;
  }

  /** Ends the paragraph unless it merges with the next. Returns whether it ended. */
  addParagraphMark(): boolean {
    const { mergesWithNext } = this.#flow;
    if (!mergesWithNext) this.endParagraph();
    Object.assign(this.#flow, { isProminent: false, mergesWithNext: false });
    return !mergesWithNext;
  }

  endParagraph(): void {
    const flow = this.#flow;
    const paragraphs = splitAtBreaks(flow.text, flow.isProminent);
    const { runs } = flow;
    this.#emit(() => {
      for (const paragraph of paragraphs) this.#addParagraph(paragraph);
      if (paragraphs.length > 0) this.#formattedParagraphs.push(runs);
    });
    for (const action of flow.anchoredOutput.splice(0)) this.#emit(action);
    this.#appendHiddenText(' ');
    if (paragraphs.length > 0) flow.isProminent = false;
    [flow.text, flow.runs, flow.hasText] = ['', [], false];
  }

  #addParagraph(paragraph: Paragraph): void {
    this.#paragraphs.push(paragraph);
    this.#blockBuilder.addBlock(paragraph);
  }

  #emit(action: () => void): void {
    if (this.#outerFlows.length === 0) action();
    else this.#flow.output.push(action);
  }

  /** Runs `update` when the paragraphs so far have been added. */
  updateTables(update: (blockBuilder: BlockBuilder) => void): void {
    this.#emit(() => update(this.#blockBuilder));
  }

  openTextBox(): void {
    this.#outerFlows.push(this.#flow);
    this.#flow = createFlow();
  }

  /** A text box precedes its paragraph if it is anchored at the start, and follows it otherwise. */
  closeTextBox(): void {
    this.endParagraph();
    const { output } = this.#flow;
    this.#flow = this.#outerFlows.pop()!;
    const runOutput = (): void => output.forEach((action) => action());
    if (this.#flow.hasText) this.#flow.anchoredOutput.push(runOutput);
    else this.#emit(runOutput);
  }

  /** `width` and `height` are in points. */
  addPicture(width: number, height: number): void {
    this.#emit(() => this.#pictures.push({ area: width * height, paragraphIndex: this.#paragraphs.length }));
  }

  addDocument(document: ParsedDocument): void {
    const { paragraphs, blocks, footnotes = [], hiddenPassages = [], formattedParagraphs = [] } = document;
    this.endParagraph();
    const texts = [...paragraphs.map(({ text }) => text), ...footnotes, ...hiddenPassages];
    checkCharacterCount((this.#characterCount += texts.reduce((sum, text) => sum + text.length, 0)));
    this.#emit(() => {
      for (const paragraph of paragraphs) this.#paragraphs.push(paragraph);
      for (const runs of formattedParagraphs) this.#formattedParagraphs.push(runs);
      for (const block of blocks ?? paragraphs) this.#blockBuilder.addBlock(block);
    });
    for (const text of footnotes) this.createDestination('footnote', text);
    for (const text of hiddenPassages) this.#hiddenPassages.push(text);
  }

  build(): ParsedDocument {
    this.endParagraph();
    const listTexts = (kind: SideText['kind']): string[] =>
      this.#sideTexts.filter((side) => side.kind === kind).map(({ text }) => text);
    return {
      paragraphs: this.#paragraphs,
      blocks: this.#blockBuilder.blocks,
      formattedParagraphs: [
        ...this.#formattedParagraphs,
        ...this.#sideTexts.flatMap(({ runs }) => (runs ? [runs] : [])),
      ],
      marginLines: listTexts('margin'),
      footnotes: listTexts('footnote'),
      contentsLines: listTexts('contents'),
      hiddenPassages: this.#hiddenPassages,
      unreadPages: hasScannedPictures(this.#pictures, this.#paragraphs) ? [] : undefined,
    };
  }
}
