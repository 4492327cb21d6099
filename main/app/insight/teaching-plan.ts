import { getScopedTitle, type Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, isMarkedByQuestion, type Question } from '../../domain/assignments/questions.ts';
import { hasTeacherGrade, type Grade } from '../../domain/grades/grade.ts';
import { releaseGrade } from '../../domain/grades/release.ts';
import {
  listTeachingTopics,
  type ExampleSource,
  type RankedTopic,
  type TeachingPlan,
  type TeachingTopic,
} from '../../domain/insight/teaching-topics.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { renderTeachingPlan } from '../../formats/reports/teaching-plan.ts';
import { createTextLoader, loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadAllStudentNames } from '../../store/comment-suggestions.ts';
import { loadHighlights } from '../../store/highlights.ts';
import type { Store } from '../../store/store.ts';
import type { ExampleText } from '../../workers/class-examples.ts';
import type { Dialogs } from '../dialogs.ts';
import { createEvidenceLoader } from '../marking/absences.ts';
import { loadClusteredAnswers } from '../marking/class-answers.ts';
import { findCoveredCells } from '../marking/covered-scores.ts';
import { loadGrades } from '../marking/grades.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import type { StoreService, WorkersService } from '../services.ts';

export interface PlanScope {
  classId?: number;
  /** The caller shows every score anyway, as the command line does. */
  areScoresShown?: boolean;
}

/** The number of essays that are searched for each example. */
const MAX_EXAMPLE_SOURCES = 8;

interface ClassTopics {
  assignment: Assignment;
  questions: Question[];
  allGrades: Grade[];
  /** Those of the class that are not excused. */
  grades: Grade[];
  topics: RankedTopic[];
}

function loadClassTopics(store: Store, assignmentId: number, { classId, areScoresShown }: PlanScope): ClassTopics {
  const assignment = loadAssignment(store, assignmentId);
  const questions = loadQuestions(store, assignment);
  const allGrades = loadGrades(store, assignment);
  const grades = filterByClass(allGrades, classId).filter(({ excused }) => !excused);
  const coveredCells = areScoresShown ? undefined : findCoveredCells(store, assignment, questions, grades);
  const loader = createEvidenceLoader(store, assignment, questions);
  const essays = grades.map((grade) => ({
    ...loader.loadEvidence(releaseGrade(grade, false)),
    id: grade.id,
    coveredIndices: coveredCells?.get(grade.id) ?? [],
  }));
  return { assignment, questions, allGrades, grades, topics: listTeachingTopics(loader, essays) };
}

const toTopic = ({ title, summary, essayIds, advice }: RankedTopic): TeachingTopic => ({
  title,
  summary,
  essayIds,
  advice,
});

export function getTeachingTopics({ store }: StoreService, assignmentId: number, scope: PlanScope): TeachingTopic[] {
  return loadClassTopics(store, assignmentId, scope).topics.map(toTopic);
}

/** The answers that most students gave come first, as in the table of commonest wrong answers. */
async function sortByFrequency(
  services: StoreService & WorkersService,
  assignmentId: number,
  question: Question,
  sources: ExampleSource[],
): Promise<ExampleSource[]> {
  const sourcesById = new Map(sources.map((source) => [source.essayId, source]));
  const answers = (await loadClusteredAnswers(services, assignmentId, question)).filter(
    ({ essayId, text }) => text && sourcesById.has(essayId),
  );
  return [...Map.groupBy(answers, ({ cluster }) => cluster).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((members) => members.map(({ essayId }) => sourcesById.get(essayId)!));
}

/** The topics with their examples. */
export async function getTeachingPlan(
  services: StoreService & WorkersService,
  assignmentId: number,
  scope: PlanScope,
): Promise<TeachingPlan> {
  const { store, workers } = services;
  const { assignment, questions, allGrades, grades, topics } = loadClassTopics(store, assignmentId, scope);
  const isAnswer = isMarkedByQuestion(questions);
  // Either essay of a near copy may be the original.
  const flaggedIds = new Set(allGrades.flatMap(({ id, flags }) => flags.flatMap(({ otherId }) => [id, otherId])));
  const loadText = createTextLoader(store);

  async function loadExampleTexts(topic: RankedTopic, sources: ExampleSource[]): Promise<ExampleText[]> {
    const question = questions.find(({ title }) => title === topic.question);
    if (!question || !topic.isInText) return [];
    const responses = new Map(question.responses.map((response) => [response.id, response]));
    const usable = sources.filter(
      ({ essayId }) => !flaggedIds.has(essayId) && responses.get(essayId)?.isBlank === false,
    );
    const sorted = isAnswer ? await sortByFrequency(services, assignmentId, question, usable) : usable;
    return sorted.slice(0, MAX_EXAMPLE_SOURCES).map((source) => ({
      ...source,
      text: getResponseText(loadText(source.essayId), responses.get(source.essayId)!),
      spans: isAnswer ? [] : (loadHighlights(store, source.essayId).spans ?? []),
    }));
  }

  const requests = [];
  for (const topic of topics)
    requests.push({
      skill: topic.skill,
      isAnswer,
      strong: await loadExampleTexts(topic, topic.strongSources),
      weak: await loadExampleTexts(topic, topic.weakSources),
    });
  const examples = await workers.run('selectClassExamples', {
    genre: assignment.genre,
    prompts: [...new Set([...assignment.prompts, ...questions.flatMap(({ prompts }) => prompts)])],
    sources: assignment.sources,
    studentNames: loadAllStudentNames(store),
    topics: requests,
  });
  const markedCount = grades.filter(hasTeacherGrade).length;
  return {
    title: getScopedTitle(assignment, scope.classId),
    basis: `From the rubric’s checks and the teacher’s marks. ${isAnswer ? 'Worksheets' : 'Essays'}: ${grades.length}, of which marked or approved: ${markedCount}.`,
    topics: topics.map((topic, index) => ({
      ...toTopic(topic),
      strongExample: examples[index].strong,
      weakExample: examples[index].weak,
    })),
  };
}

/** Saves the page as a PDF if `printPdf` is given, and otherwise as HTML. Returns null if the user cancels. */
export function exportTeachingPlan(
  services: StoreService & WorkersService,
  assignmentId: number,
  scope: PlanScope,
  target: SaveTarget,
  printPdf?: Dialogs['printPdf'],
): Promise<string | null> {
  const title = getScopedTitle(loadAssignment(services.store, assignmentId), scope.classId);
  return saveToTarget(target, `${title} what to teach next.${printPdf ? 'pdf' : 'html'}`, async () => {
    const html = renderTeachingPlan(await getTeachingPlan(services, assignmentId, scope));
    return printPdf ? printPdf(html) : html;
  });
}
