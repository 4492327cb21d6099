import MarkdownIt from 'markdown-it';
import { readHtml } from './html.ts';
import { checkTextLength, type ParsedDocument } from './paragraphs.ts';

// Students indent paragraphs, which Markdown would parse as code blocks.
const markdown = new MarkdownIt({ html: true, breaks: true }).disable('code');
const FRONT_MATTER = /^---\r?\n((?:[\w-]+:.*\r?\n)+)---\r?\n/;

export function readMarkdown(source: string): ParsedDocument {
  checkTextLength(source);
  const document = readHtml(markdown.render(source.replace(FRONT_MATTER, '')));
  return { ...document, marginLines: [FRONT_MATTER.exec(source)?.[1] ?? ''] };
}
