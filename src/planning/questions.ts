// NN-MM-questions.json: what an executor asked the user, and what they answered.
import { PanError } from '../error';
import { asList, asNumber, asText, valueAt } from '../text/data';
import { JsonSyntaxError, parseJsonc } from '../text/jsonc';
import type { PlanFiles } from './phase-folders';
import type { EditableTree, Tree } from './tree';

export interface Question {
  /** The checkpoint that it belongs to. Undefined for one that the plan did not foresee. */
  readonly task: number | undefined;
  readonly text: string;
  readonly answer: string | undefined;
}

const FORMAT_VERSION = 1;

export function questionsPath({ path }: PlanFiles): string {
  return path.replace(/plan\.md$/i, 'questions.json');
}

/** Oldest first. */
export function readQuestions(tree: Tree, plan: PlanFiles): Question[] {
  const path = questionsPath(plan);
  try {
    const { value } = parseJsonc(tree.files.text(path) ?? '{}');
    return asList(valueAt(value, ['questions'])).map((entry) => ({
      task: asNumber(valueAt(entry, ['task'])),
      text: asText(valueAt(entry, ['text'])) ?? '',
      answer: asText(valueAt(entry, ['answer'])),
    }));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new PanError('questions_invalid', `${path}, line ${error.line}: ${error.message}.`, {
      remedy: 'Mend that line, or delete the file to have its questions asked again.',
      data: { file: path, line: error.line },
    });
  }
}

export function openQuestion(tree: Tree, plan: PlanFiles): Question | undefined {
  return readQuestions(tree, plan).find(({ answer }) => answer === undefined);
}

export function writeQuestions(tree: EditableTree, plan: PlanFiles, questions: readonly Question[]): void {
  tree.files.write(questionsPath(plan), `${JSON.stringify({ v: FORMAT_VERSION, questions }, null, 2)}\n`);
}
