import { z } from 'zod';
import {
  archiveAssignment,
  archiveClass,
  changePolicy,
  changeRubric,
  countInvalidatedMarks,
  createAssignment,
  editAssignment,
  listAssignments,
  removeAssignment,
  removeClass,
  removeEssay,
  renameAssignment,
  renameClass,
  setBestEnd,
} from '../app/assignments/assignments.ts';
import { getClassView, getMarkingProgress } from '../app/assignments/class-view.ts';
import { openSample } from '../app/assignments/sample.ts';
import { assignmentDetailsSchema } from '../domain/assignments/assignment.ts';
import { resolveGenre } from '../domain/assignments/genre.ts';
import { gradingPolicySchema } from '../domain/grades/final-grade.ts';
import { rubricSchema, scaleEndSchema } from '../domain/rubrics/rubric.ts';
import { STARTER_RUBRICS } from '../domain/rubrics/starters.ts';
import { assignmentIdSchema, classScopeSchema, defineMethod, essayIdSchema } from './method.ts';

const rubricEditSchema = assignmentIdSchema.extend({ rubric: rubricSchema });

export const assignmentMethods = {
  listAssignments: defineMethod(z.void(), listAssignments),
  listStarterRubrics: defineMethod(z.void(), () => STARTER_RUBRICS),
  openSample: defineMethod(z.void(), openSample),
  createAssignment: defineMethod(
    z.object({ details: assignmentDetailsSchema.partial({ genre: true }), rubric: rubricSchema }),
    (services, { details, rubric }) =>
      createAssignment(services, { ...details, genre: resolveGenre(details.genre, details.sources) }, rubric),
  ),
  editAssignment: defineMethod(
    assignmentIdSchema.extend({ details: assignmentDetailsSchema }),
    (services, { id, details }) => editAssignment(services, id, details),
  ),
  renameAssignment: defineMethod(
    assignmentIdSchema.extend({ title: assignmentDetailsSchema.shape.title }),
    (services, { id, title }) => renameAssignment(services, id, title),
  ),
  renameClass: defineMethod(
    z.object({ from: z.string(), to: assignmentDetailsSchema.shape.classes.element }),
    (services, { from, to }) => renameClass(services, from, to),
  ),
  archiveAssignment: defineMethod(assignmentIdSchema.extend({ archived: z.boolean() }), (services, { id, archived }) =>
    archiveAssignment(services, id, archived),
  ),
  archiveClass: defineMethod(z.object({ name: z.string(), archived: z.boolean() }), (services, { name, archived }) =>
    archiveClass(services, name, archived),
  ),
  removeAssignment: defineMethod(assignmentIdSchema, (services, { id }) => removeAssignment(services, id)),
  removeClass: defineMethod(z.object({ name: z.string() }), (services, { name }) => removeClass(services, name)),
  removeEssay: defineMethod(essayIdSchema, (services, { essayId }) => removeEssay(services, essayId)),

  getClassView: defineMethod(assignmentIdSchema, (services, { id }) => getClassView(services, id)),
  getMarkingProgress: defineMethod(classScopeSchema, (services, { id, classId }) =>
    getMarkingProgress(services, id, classId),
  ),

  countInvalidatedMarks: defineMethod(rubricEditSchema, (services, { id, rubric }) =>
    countInvalidatedMarks(services, id, rubric),
  ),
  changeRubric: defineMethod(rubricEditSchema, (services, { id, rubric }) => changeRubric(services, id, rubric)),
  setBestEnd: defineMethod(
    assignmentIdSchema.extend({ criterionId: z.number().int(), best: scaleEndSchema }),
    (services, { id, criterionId, best }) => setBestEnd(services, id, criterionId, best),
  ),
  changePolicy: defineMethod(assignmentIdSchema.extend({ policy: gradingPolicySchema }), (services, { id, policy }) =>
    changePolicy(services, id, policy),
  ),
};
