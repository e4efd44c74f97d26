import { requireDocument } from '../../planning/document';
import { findPhaseFile } from '../../planning/phase-folders';
import { parsePhaseId, type PhaseId } from '../../planning/phase-id';
import { phaseFilePath, requirePhase } from '../../planning/phases';
import { readClaims } from '../../planning/research';
import type { Tree } from '../../planning/tree';
import { today } from '../../platform/clock';
import { oneWord, toggle } from '../../verb/params';
import { insideProject, projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { checkAnswers, checkMarket } from './research/answers';
import { lintClaims } from './research/claims';

type Target = { readonly phase: PhaseId } | { readonly path: string };

const phaseOrPath = oneWord(
  'text',
  'A phase, or the path of a research file',
  'a phase or a path',
  (word, site): Target | undefined => {
    const phase = parsePhaseId(word);
    if (phase) return { phase };
    return word.trim() ? { path: insideProject(word, site) } : undefined;
  },
);

/** Research is optional, so a phase without any has nothing wrong with it. A path must be there. */
function locate(tree: Tree, target: Target): { file: string; found: boolean } {
  if ('path' in target) return { file: target.path, found: true };
  const phase = requirePhase(tree, target.phase);
  return {
    file: phaseFilePath(tree, phase, 'research'),
    found: findPhaseFile(tree, phase.folder, 'research') !== undefined,
  };
}

const validity = ({ ok }: { readonly ok: boolean }): string => (ok ? 'valid' : 'invalid');

const lint = defineVerb({
  name: 'research lint',
  summary:
    'Check that each claim in a research file has a source and a date, and list those that have gone stale',
  effect: 'read',
  tree: 'optional',
  args: { target: phaseOrPath },
  examples: ['research lint 2', 'research lint .planning/research/research-summary.md'],
  run({ target }, { tree }) {
    const { file, found } = locate(tree, target);
    const claims = found ? readClaims(requireDocument(tree, file)) : undefined;
    const report = lintClaims(file, claims ?? [], today());
    if (!claims) {
      const message = found
        ? 'There is no "## Claims" table, so nothing was checked.'
        : 'The phase has no research, so nothing was checked.';
      report.warnings.push({ code: found ? 'no_claims' : 'no_research', file, line: 1, message });
    }
    return {
      ok: report.errors.length === 0,
      file,
      found,
      checked: claims !== undefined,
      claims: claims?.length ?? 0,
      ...report,
    };
  },
  raw: validity,
  passes: ({ ok }) => ok,
  alwaysGates: true,
});

const check = defineVerb({
  name: 'research check',
  summary: 'Check that research answers each of at most five questions, with sources',
  effect: 'read',
  tree: 'optional',
  args: { questions: projectPath('The file that asks'), research: projectPath('The file that answers') },
  flags: { market: toggle('Also require a table of existing products, each with a source') },
  examples: [
    'research check .planning/research/questions.md .planning/research/research-summary.md --market',
  ],
  run({ questions, research: path, market }, { tree }) {
    const research = requireDocument(tree, path);
    const answers = checkAnswers(requireDocument(tree, questions), research);
    const claims = lintClaims(path, readClaims(research) ?? [], today());
    const errors = [...answers.errors, ...claims.errors, ...(market ? checkMarket(research) : [])];
    return {
      ok: errors.length === 0,
      ...answers,
      errors,
      stale: claims.stale,
      warnings: [...answers.warnings, ...claims.warnings],
    };
  },
  raw: validity,
  passes: ({ ok }) => ok,
  alwaysGates: true,
});

export const verbs = [lint, check];
