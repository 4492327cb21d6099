import { z } from 'zod';
import { getClassInsight, searchTexts } from '../app/insight/class-insight.ts';
import { getStudentPage } from '../app/insight/student-page.ts';
import { exportTeachingPlan, getTeachingPlan, getTeachingTopics } from '../app/insight/teaching-plan.ts';
import { assignmentIdSchema, classScopeSchema, defineMethod, essayIdSchema } from './method.ts';

export const insightMethods = {
  getClassInsight: defineMethod(classScopeSchema, (services, { id, classId }) =>
    getClassInsight(services, id, classId),
  ),
  getTeachingTopics: defineMethod(classScopeSchema, (services, { id, classId }) =>
    getTeachingTopics(services, id, { classId }),
  ),
  getTeachingPlan: defineMethod(classScopeSchema, (services, { id, classId }) =>
    getTeachingPlan(services, id, { classId }),
  ),
  exportTeachingPlan: defineMethod(classScopeSchema, (services, { id, classId }) =>
    exportTeachingPlan(services, id, { classId }, services.dialogs.chooseSavePath, (html) =>
      services.dialogs.printPdf(html),
    ),
  ),
  searchTexts: defineMethod(assignmentIdSchema.extend({ phrase: z.string().trim() }), (services, { id, phrase }) =>
    searchTexts(services, id, phrase),
  ),
  getStudentPage: defineMethod(essayIdSchema, (services, { essayId }) => getStudentPage(services, essayId)),
};
