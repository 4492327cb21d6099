import { z } from 'zod';
import { listVersions, makeVersionCurrent, removeVersion } from '../app/assignments/essay-versions.ts';
import {
  getStudentRecord,
  mergeStudents,
  reassignEssay,
  renameStudent,
  splitStudent,
} from '../app/assignments/student-identity.ts';
import { searchParagraphs } from '../app/insight/paragraph-search.ts';
import { assignmentIdSchema, defineMethod, essayIdSchema } from './method.ts';

export const nameSchema = z
  .string()
  .trim()
  .min(1, 'The student needs a name')
  .max(200, 'A student’s name can have at most 200 characters');
export const externalIdSchema = z.object({
  scope: z.enum(['school', 'email', 'canvas', 'moodle', 'blackboard', 'schoology']),
  value: z.string(),
});

export const studentMethods = {
  getStudentRecord: defineMethod(essayIdSchema, (services, { essayId }) => getStudentRecord(services, essayId)),
  renameStudent: defineMethod(essayIdSchema.extend({ name: nameSchema }), (services, { essayId, name }) =>
    renameStudent(services, essayId, name),
  ),
  reassignEssay: defineMethod(
    essayIdSchema.extend({
      /** A stored student. Without it, `name` is required. */
      studentId: z.number().int().optional(),
      name: z.string().default(''),
      includeAllVersions: z.boolean().default(false),
    }),
    (services, { essayId, studentId, name, includeAllVersions }) => {
      const author = studentId === undefined ? { name: nameSchema.parse(name) } : { studentId };
      reassignEssay(services, essayId, author, includeAllVersions);
    },
  ),
  mergeStudents: defineMethod(
    essayIdSchema.extend({ otherStudentId: z.number().int(), keptName: z.enum(['author', 'other']).default('author') }),
    (services, { essayId, otherStudentId, keptName }) => mergeStudents(services, essayId, otherStudentId, keptName),
  ),
  splitStudent: defineMethod(
    essayIdSchema.extend({
      name: nameSchema,
      essayIds: z.array(z.number().int()).min(1, 'Tick at least one essay that the second student wrote'),
      ids: z.array(externalIdSchema).default([]),
    }),
    (services, { essayId, ...second }) => splitStudent(services, essayId, second),
  ),

  listVersions: defineMethod(essayIdSchema, (services, { essayId }) => listVersions(services, essayId)),
  makeVersionCurrent: defineMethod(essayIdSchema, (services, { essayId }) => makeVersionCurrent(services, essayId)),
  removeVersion: defineMethod(essayIdSchema, (services, { essayId }) => removeVersion(services, essayId)),

  searchParagraphs: defineMethod(assignmentIdSchema.extend({ phrase: z.string().trim() }), (services, { id, phrase }) =>
    searchParagraphs(services, id, phrase),
  ),
};
