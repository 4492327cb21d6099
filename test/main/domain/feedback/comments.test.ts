import { expect, test } from 'vitest';
import { sortByPage } from '../../../../main/domain/feedback/comments.ts';

test('comments follow the page: the title, the body, then the references', () => {
  const blocks = [{ partIndex: 0 }, {}, { partIndex: 1 }].map((block) => ({ ...block, start: 0, end: 20 }));
  const comments = [undefined, undefined, 0, 1].map((partIndex, id) => ({
    id,
    partIndex,
    start: id,
    end: 9,
    body: '',
  }));
  expect(sortByPage(comments, blocks).map(({ id }) => id)).toEqual([2, 0, 1, 3]);
});
