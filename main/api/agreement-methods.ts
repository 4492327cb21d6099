import { z } from 'zod';
import { exportAgreementReport, getAgreement, getAgreementCurve, pickSpotCheck } from '../app/agreement/agreement.ts';
import {
  getColleagueMarks,
  importColleagueMarks,
  resolveDisagreement,
  saveColleagueMark,
} from '../app/agreement/colleagues.ts';
import { deleteGroups, importGroups } from '../app/agreement/groups.ts';
import { assignmentIdSchema, cellIdSchema, defineMethod, withChosenFile } from './method.ts';

const colleagueNameSchema = z
  .string()
  .trim()
  .min(1, 'Give your colleague a name')
  .max(100, 'Your colleague’s name can have at most 100 characters');

export const agreementMethods = {
  getAgreement: defineMethod(assignmentIdSchema, (services, { id }) => getAgreement(services, id)),
  getAgreementCurve: defineMethod(assignmentIdSchema, (services, { id }) => getAgreementCurve(services, id)),
  pickSpotCheck: defineMethod(
    assignmentIdSchema.extend({ count: z.number().int().min(1) }),
    (services, { id, count }) => pickSpotCheck(services, id, count),
  ),
  exportAgreementReport: defineMethod(
    assignmentIdSchema.extend({ includeNames: z.boolean() }),
    (services, { id, includeNames }) =>
      exportAgreementReport(services, id, includeNames, services.dialogs.chooseSavePath),
  ),

  getColleagueMarks: defineMethod(assignmentIdSchema.extend({ name: z.string().trim() }), (services, { id, name }) =>
    getColleagueMarks(services, id, name),
  ),
  saveColleagueMark: defineMethod(
    cellIdSchema.extend({ name: colleagueNameSchema, value: z.number().nullable() }),
    (services, { name, ...mark }) => saveColleagueMark(services, name, mark),
  ),
  importColleagueMarks: defineMethod(
    assignmentIdSchema.extend({ name: colleagueNameSchema }),
    (services, { id, name }) =>
      withChosenFile(services, 'marks', (path) => importColleagueMarks(services, id, name, path)),
  ),
  resolveDisagreement: defineMethod(cellIdSchema.extend({ value: z.number().nullable() }), resolveDisagreement),

  importGroups: defineMethod(assignmentIdSchema, (services, { id }) =>
    withChosenFile(services, 'roster', (path) => importGroups(services, id, path)),
  ),
  deleteGroups: defineMethod(assignmentIdSchema, (services, { id }) => deleteGroups(services, id)),
};
