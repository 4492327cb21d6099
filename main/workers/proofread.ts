import { Dialect, LocalLinter } from 'harper.js';
// The other build opens its file by an undecoded URL, which fails on Windows and in a path that contains a space.
import { binaryInlined as binary } from 'harper.js/binaryInlined';
import type { ProofreadingIssue, ProofreadTask } from '../domain/feedback/proofreading.ts';

const STYLE_LINT_KINDS = new Set(['Enhancement', 'Formatting', 'Readability', 'Redundancy', 'Style']);

let linter: LocalLinter | undefined;

export async function proofreadText({ text, dialect }: ProofreadTask): Promise<ProofreadingIssue[]> {
  linter ??= new LocalLinter({ binary, dialect: Dialect[dialect] });
  await linter.setDialect(Dialect[dialect]);
  const lints = await linter.lint(text, { language: 'plaintext' });
  return lints
    .flatMap((lint): ProofreadingIssue[] => {
      const { start, end } = lint.span();
      const isSpelling = lint.lint_kind() === 'Spelling';
      // An unknown capitalised word inside a sentence is most often a name.
      const isName = isSpelling && /^[\p{L},] \p{Lu}/u.test(text.slice(Math.max(0, start - 2), end));
      if (isName || STYLE_LINT_KINDS.has(lint.lint_kind()) || !text.slice(start, end).trim()) return [];
      const replacement = lint.suggestions()[0]?.get_replacement_text() ?? '';
      // A bare punctuation mark is one to insert, which only the message explains.
      return [
        {
          start,
          end,
          isSpelling,
          message: lint.message().replaceAll('`', '"'),
          replacement: /\p{L}/u.test(replacement) ? replacement : null,
        },
      ];
    })
    .sort((a, b) => a.start - b.start);
}
