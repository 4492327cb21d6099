import { z } from 'zod';
import {
  addStudents,
  dropLeaver,
  editStudent,
  getRoster,
  listClasses,
  moveStudents,
  withdrawStudent,
} from '../app/assignments/rosters.ts';
import { addAssignmentClass, removeAssignmentClass, setDueDate } from '../app/assignments/sections.ts';
import { setDaysLate, setMissingOutcome } from '../app/marking/missing-work.ts';
import { assignmentDetailsSchema } from '../domain/assignments/assignment.ts';
import { daysLateSchema } from '../domain/grades/final-grade.ts';
import { localTimeSchema } from '../domain/grades/lateness.ts';
import { MISSING_OUTCOMES } from '../domain/students/roster.ts';
import { assignmentIdSchema, classScopeSchema, defineMethod } from './method.ts';
import { externalIdSchema, nameSchema } from './student-methods.ts';

const rowIdSchema = z.number().int();
const rosterScopeSchema = z.object({ classId: rowIdSchema.nullable(), assignmentId: rowIdSchema.optional() });
const namesSchema = z
  .string()
  .trim()
  .min(1, 'Type a student’s name')
  .refine(
    (text) => text.split(/[\r\n]/).every((line) => line.length <= 300),
    'Put each student on a line of their own',
  );

export const rosterMethods = {
  addAssignmentClass: defineMethod(
    assignmentIdSchema.extend({ name: assignmentDetailsSchema.shape.classes.element }),
    (services, { id, name }) => addAssignmentClass(services, id, name),
  ),
  removeAssignmentClass: defineMethod(
    assignmentIdSchema.extend({ classId: rowIdSchema }),
    (services, { id, classId }) => removeAssignmentClass(services, id, classId),
  ),
  setDueDate: defineMethod(
    classScopeSchema.extend({ dueAt: localTimeSchema.nullable() }),
    (services, { id, dueAt, classId }) => setDueDate(services, id, dueAt, classId),
  ),

  listClasses: defineMethod(z.void(), listClasses),
  getRoster: defineMethod(rosterScopeSchema, getRoster),
  addStudents: defineMethod(
    rosterScopeSchema.extend({ classId: rowIdSchema, text: namesSchema }),
    (services, { text, ...scope }) => addStudents(services, scope, text),
  ),
  editStudent: defineMethod(
    rosterScopeSchema.extend({
      studentId: rowIdSchema,
      name: nameSchema.optional(),
      externalId: z
        .object({
          previous: externalIdSchema.optional(),
          value: z.string().trim().max(200, 'An id can have at most 200 characters'),
        })
        .optional(),
      isExpected: z.boolean().optional(),
    }),
    (services, { classId, assignmentId, studentId, ...edit }) =>
      editStudent(services, { classId, assignmentId }, studentId, edit),
  ),
  moveStudents: defineMethod(
    rosterScopeSchema.extend({ studentIds: z.array(rowIdSchema), toClassId: rowIdSchema }),
    (services, { studentIds, toClassId, ...scope }) => moveStudents(services, scope, studentIds, toClassId),
  ),
  withdrawStudent: defineMethod(
    z.object({ classId: rowIdSchema, studentId: rowIdSchema }),
    (services, { classId, studentId }) => withdrawStudent(services, classId, studentId),
  ),
  dropLeaver: defineMethod(
    rosterScopeSchema.required().extend({ studentId: rowIdSchema }),
    (services, { studentId, ...scope }) => dropLeaver(services, scope, studentId),
  ),

  setMissingOutcome: defineMethod(
    assignmentIdSchema.extend({ authorIds: z.array(rowIdSchema), outcome: z.enum(MISSING_OUTCOMES).nullable() }),
    (services, { id, authorIds, outcome }) => setMissingOutcome(services, id, authorIds, outcome),
  ),
  setDaysLate: defineMethod(
    assignmentIdSchema.extend({ essayIds: z.array(rowIdSchema), daysLate: daysLateSchema }),
    (services, { id, essayIds, daysLate }) => setDaysLate(services, id, essayIds, daysLate),
  ),
};
