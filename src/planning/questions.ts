// What executors asked the user, and what they answered: NN-MM-questions.json for a plan, and
// NN-objections.json for the review findings of a phase.
import { PanError } from '../error';
import { asList, asNumber, asText, asTexts, jsonFileText, valueAt } from '../text/data';
import { ParseError, parseJsonc } from '../text/jsonc';
import type { PlanFiles } from './phase-folders';
import { type Phase, phaseFilePath } from './phases';
import type { EditableTree, Tree } from './tree';

export interface Question {
  /** The checkpoint that it belongs to, if it is one that the plan foresaw. */
  readonly task?: number;
  /** The findings that were open when an executor objected. */
  readonly findings?: readonly string[];
  readonly text: string;
  readonly answer?: string;
}

const FORMAT_VERSION = 1;

export function questionsPath({ path }: PlanFiles): string {
  return path.replace(/plan\.md$/i, 'questions.json');
}

export function objectionsPath(tree: Tree, phase: Phase): string {
  return phaseFilePath(tree, phase, 'objections', 'json');
}

/** Oldest first. */
export function readQuestions(tree: Tree, path: string): Question[] {
  try {
    const { value } = parseJsonc(tree.files.text(path) ?? '{}');
    return asList(valueAt(value, ['questions'])).map((entry) => {
      const [task, findings, text, answer] = ['task', 'findings', 'text', 'answer'].map((key) =>
        valueAt(entry, [key]),
      );
      return {
        task: asNumber(task),
        findings: findings ? asTexts(findings) : undefined,
        text: asText(text) ?? '',
        answer: asText(answer),
      };
    });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new PanError('questions_invalid', `${path}, line ${error.line}: ${error.message}.`, {
      remedy: 'Mend that line, or delete the file to have its questions asked again.',
      data: { file: path, line: error.line },
    });
  }
}

export function openQuestion(tree: Tree, path: string): Question | undefined {
  return readQuestions(tree, path).find(({ answer }) => answer === undefined);
}

/** Work halts at one question, so asking again replaces one that is still open. */
export function addQuestion(tree: EditableTree, path: string, question: Question): void {
  write(tree, path, [...readQuestions(tree, path).filter(({ answer }) => answer !== undefined), question]);
}

export function answerQuestion(tree: EditableTree, path: string, reply: string): void {
  write(
    tree,
    path,
    readQuestions(tree, path).map((question) => ({ ...question, answer: question.answer ?? reply })),
  );
}

function write(tree: EditableTree, path: string, questions: readonly Question[]): void {
  tree.files.write(path, jsonFileText({ v: FORMAT_VERSION, questions }));
}
