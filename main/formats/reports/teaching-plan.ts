import { escapeText } from 'entities';
import type { TeachingPlan } from '../../domain/insight/teaching-topics.ts';
import { addSignature } from './signature.ts';

/**
 * Every text is clamped to a number of lines of a fixed height, so that four topics need at most 246 mm in any font.
 * Inside these margins, Letter has 255 mm and A4 has 273 mm.
 */
const STYLE = `
@page { margin: 12mm; }
* { box-sizing: border-box; margin: 0; }
body { max-width: 186mm; margin: 0 auto; color: #21232a; font: 10pt/4.5mm system-ui, sans-serif; overflow-wrap: anywhere; }
@media screen { body { margin-block: 2rem; } }
h1, h2, p, blockquote { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 1; }
h1 { font: 600 17pt/8mm Georgia, serif; }
h2 { font: 600 12pt/5.5mm Georgia, serif; }
h2.long { font-size: 10pt; line-height: 4.5mm; -webkit-line-clamp: 2; }
section { margin-top: 2.5mm; padding-top: 2mm; border-top: 0.3mm solid #c9c6bf; }
.muted { color: #55585f; }
.advice { -webkit-line-clamp: 2; }
.examples { display: grid; grid-template-columns: 1fr 1fr; gap: 5mm; margin-top: 1.2mm; }
figure { min-width: 0; padding-left: 2.5mm; border-left: 0.8mm solid #2f7d4f; }
figure.weak { border-left: 0.8mm dotted #a8620a; }
figcaption { font-size: 8.5pt; font-weight: 600; line-height: 4mm; }
blockquote { font: 9.5pt/4.2mm Georgia, serif; -webkit-line-clamp: 7; }`;

/** A longer title may not fit one line. */
const MAX_SHORT_TITLE_LENGTH = 70;

const renderText = (name: string, className: string, text: string): string =>
  text ? `<${name} class="${className}">${escapeText(text)}</${name}>` : '';

const renderExample = (className: string, caption: string, text: string | undefined): string =>
  `<figure class="${className}"><figcaption>${caption}</figcaption>${
    text ? renderText('blockquote', '', text) : renderText('p', 'muted', 'The class has no suitable example.')
  }</figure>`;

function renderTopic(topic: TeachingPlan['topics'][number], index: number): string {
  const { title, summary, advice, strongExample, weakExample } = topic;
  const examples =
    renderExample('strong', 'Does it well', strongExample) + renderExample('weak', 'To improve', weakExample);
  return [
    '<section>',
    renderText('h2', title.length > MAX_SHORT_TITLE_LENGTH ? 'long' : '', `${index + 1}. ${title}`),
    renderText('p', 'advice', `${summary}. ${advice}`.trim()),
    strongExample || weakExample ? `<div class="examples">${examples}</div>` : '',
    '</section>',
  ].join('');
}

/** A self-contained HTML page that prints on one sheet of Letter or A4. It holds no student's name. */
export function renderTeachingPlan({ title, basis, topics }: TeachingPlan): string {
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${escapeText(addSignature(`What to teach next: ${title}`))}</title>`,
    `<style>${STYLE}</style>`,
    renderText('h1', '', `What to teach next: ${title}`),
    renderText('p', 'muted', basis),
    ...topics.map(renderTopic),
    topics.length > 0
      ? ''
      : '<section><p>Nothing stands out yet. Topics appear as essays are marked or approved.</p></section>',
  ].join('\n');
}
