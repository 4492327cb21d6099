import type { Handout } from '../../../domain/feedback/handout.ts';
import { createHandoutContent, getPaperSize } from '../handout-content.ts';
import { formatComment, formatSection } from './word-markup.ts';
import { TRANSITIONAL_NAMESPACE, WordPackage } from './word-package.ts';

/** Uses native Word comments, which appear in the margin. */
export function renderHandoutDocx(handout: Handout): Uint8Array {
  const body = formatSection(createHandoutContent(handout), { ...getPaperSize(), isStrict: false }).join('');
  const wordPackage = WordPackage.create(
    `<w:document xmlns:w="${TRANSITIONAL_NAMESPACE}"><w:body>${body}</w:body></w:document>`,
  );
  const mainPath = wordPackage.openMainPart();
  const comments = handout.comments.map((comment, id) => formatComment(id, comment.body));
  wordPackage.addComments(mainPath, TRANSITIONAL_NAMESPACE, comments);
  wordPackage.addSettings(mainPath);
  return wordPackage.save(mainPath);
}
