// Research is asked for, answered and submitted. The file that asks says whether it is still open.
import { setting } from '../../../planning/config';
import { type PlanningDocument, readDocument } from '../../../planning/document';
import { type Phase, phaseFilePath } from '../../../planning/phases';
import { readClaims, readQuestions } from '../../../planning/research';
import type { EditableTree, Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { asBoolean, asText } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { setFrontmatter, setFrontmatterKeys } from '../../../text/frontmatter-edit';
import { oneLine } from '../../../text/lines';
import { renderFrontmatter } from '../../../text/yaml-render';
import { checkAnswers, checkMarket } from '../../evidence/research/answers';
import { lintClaims } from '../../evidence/research/claims';

const RESEARCH_VERSION = 1;
export const MAX_QUESTIONS = 5;

/** A phase keeps its questions and their answers in one file. The project has two. */
export interface ResearchFiles {
  readonly questions: string;
  readonly answers: string;
}

export function researchFiles(tree: Tree, phase: Phase | undefined): ResearchFiles {
  if (!phase)
    return {
      questions: tree.path('research', 'questions.md'),
      answers: tree.path('research', 'research-summary.md'),
    };
  const path = phaseFilePath(tree, phase, 'research');
  return { questions: path, answers: path };
}

const keyOf = (
  source: string | undefined,
  key: string,
): ReturnType<typeof readFrontmatter>['data'][string] | undefined =>
  source === undefined ? undefined : readFrontmatter(source).data[key];

/** Research that another tool wrote has no status, and counts as answered. */
export function isResearchDue(tree: Tree, phase: Phase | undefined): boolean {
  const source = tree.files.text(researchFiles(tree, phase).questions);
  if (source === undefined) return phase !== undefined && setting(tree, 'workflow.research');
  return asText(keyOf(source, 'status')) === 'open';
}

export function wantsMarket(tree: Tree, phase: Phase | undefined): boolean {
  return asBoolean(keyOf(tree.files.text(researchFiles(tree, phase).questions), 'market')) ?? false;
}

/** Earlier answers for a phase are kept, and the researcher brings them up to date. */
export function askResearch(
  tree: EditableTree,
  phase: Phase | undefined,
  questions: readonly string[],
  market: boolean,
): string {
  const path = researchFiles(tree, phase).questions;
  const earlier = phase && readDocument(tree, path);
  const keys = { research_version: RESEARCH_VERSION, status: 'open', ...(market && { market }) };
  if (earlier) {
    const reopened = Object.entries({ ...keys, asked: questions.map(oneLine) });
    tree.files.write(path, setFrontmatterKeys(earlier.source, reopened));
    return path;
  }
  const title = phase ? `Phase ${phase.number} Research` : 'Research Questions';
  const list = questions.map((question, index) => `${index + 1}. ${oneLine(question)}\n`).join('');
  tree.files.write(path, `${renderFrontmatter(keys)}\n# ${title}\n\n## Questions\n\n${list}`);
  return path;
}

/** A researcher may find that nothing blocks the work, and then has no questions to answer. */
export function researchProblems(tree: Tree, phase: Phase | undefined): string[] {
  const files = researchFiles(tree, phase);
  const [asked, answers] = [readDocument(tree, files.questions), readDocument(tree, files.answers)];
  if (!asked || !answers) return [`There is no ${asked ? files.answers : files.questions}.`];
  const problems = [
    ...(saysNothingBlocks(asked) ? [] : checkAnswers(asked, answers).errors),
    ...lintClaims(answers.path, readClaims(answers) ?? [], today()).errors,
    ...(wantsMarket(tree, phase) ? checkMarket(answers) : []),
  ];
  return problems.map(({ file, line, message }) => `${file}, line ${line}: ${message}`);
}

function saysNothingBlocks(asked: PlanningDocument): boolean {
  return readQuestions(asked).length === 0 && /^None\b/m.test(asked.source);
}

export function markAnswered(tree: EditableTree, phase: Phase | undefined): void {
  for (const path of new Set(Object.values({ ...researchFiles(tree, phase) }))) {
    const versioned = setFrontmatter(tree.files.text(path) ?? '', ['research_version'], RESEARCH_VERSION);
    tree.files.write(path, setFrontmatter(versioned, ['status'], 'answered'));
  }
}

export function staleClaims(tree: Tree, phase: Phase): string[] {
  const research = readDocument(tree, researchFiles(tree, phase).answers);
  const { stale = [] } = research ? lintClaims(research.path, readClaims(research) ?? [], today()) : {};
  return stale.map(({ line, message }) => `- Line ${line}: ${message}`);
}
