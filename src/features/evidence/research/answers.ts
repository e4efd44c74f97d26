// Whether research answered what it was asked, and no more.
import type { PlanningDocument } from '../../../planning/document';
import {
  type Question,
  readAlternatives,
  readAnswers,
  readQuestions,
  type ResearchAnswer,
} from '../../../planning/research';
import { keywords, likeness } from '../../../text/likeness';
import { isSource, type ResearchProblem, saysNothing } from './claims';

/** Research is for what blocks the work. More questions than this are a survey. */
const MAX_QUESTIONS = 5;
const SAME_QUESTION = 0.6;
const LEFT_OPEN = /^\W*(?:unknown|unanswered|unresolved|not found|could not)\b/i;

export interface AnswersReport {
  readonly questions: number;
  readonly answered: number;
  readonly errors: ResearchProblem[];
  readonly warnings: ResearchProblem[];
}

export function checkAnswers(asked: PlanningDocument, research: PlanningDocument): AnswersReport {
  const questions = readQuestions(asked);
  const errors: ResearchProblem[] = [];
  const warnings: ResearchProblem[] = [];
  const extra = questions[MAX_QUESTIONS];
  if (questions.length === 0 || extra) {
    const message = `There are ${questions.length} questions. List 1 to ${MAX_QUESTIONS}: those that block the work.`;
    errors.push({
      code: extra ? 'too_many_questions' : 'no_questions',
      file: asked.path,
      line: extra?.line ?? 1,
      message,
    });
  }

  const unused = new Set(readAnswers(research));
  const note = (list: ResearchProblem[], code: string, { line }: ResearchAnswer, message: string): number =>
    list.push({ code, file: research.path, line, message });
  let answered = 0;
  for (const question of questions.slice(0, MAX_QUESTIONS)) {
    const name = `Question ${question.number}`;
    const answer = answerTo(question, [...unused]);
    if (answer) unused.delete(answer);
    if (!answer || saysNothing(answer.answer)) {
      const message = `${name} has no answer in ${research.path}. Answer it, or write "Unknown" and what was tried.`;
      errors.push({ code: 'unanswered', file: asked.path, line: question.line, message });
    } else if (LEFT_OPEN.test(answer.answer))
      note(warnings, 'left_open', answer, `${name} is left open, so the plans must allow for it.`);
    else {
      answered++;
      if (answer.source !== undefined && !isSource(answer.source))
        note(errors, 'no_source', answer, `The answer to ${name.toLowerCase()} has no source.`);
    }
  }
  for (const answer of extra ? [] : unused)
    note(warnings, 'not_asked', answer, 'This answers none of the questions.');
  return { questions: questions.length, answered, errors, warnings };
}

/** By its words where they match, since a researcher may have reordered the questions; else by its number. */
function answerTo(
  { number, text }: Question,
  answers: readonly ResearchAnswer[],
): ResearchAnswer | undefined {
  const words = keywords(text);
  const [best] = answers
    .map((answer) => ({ answer, score: likeness(words, keywords(answer.question)) }))
    .filter(({ answer, score }) =>
      (answer.number ?? number) === number ? score >= SAME_QUESTION : score === 1,
    )
    .sort((a, b) => b.score - a.score);
  return best?.answer ?? answers.find((answer) => answer.number === number);
}

export function checkMarket(research: PlanningDocument): ResearchProblem[] {
  const file = research.path;
  const alternatives = readAlternatives(research);
  if (alternatives.length === 0) {
    const message = 'There is no "## Market" table. List the existing products, with a Source column.';
    return [{ code: 'no_market', file, line: 1, message }];
  }
  return alternatives
    .filter(({ source }) => !isSource(source))
    .map(({ line, name }) => ({ code: 'no_source', file, line, message: `"${name}" has no source.` }));
}
