// What a phase changed that none of its plans set out to change.
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { readSummary } from '../../../planning/summary';
import type { ReadContext } from '../../../verb/context';
import { declaredBy, declaredPath } from '../plans/declared';
import { roleOf } from './file-kinds';
import { phaseChanges } from './phase-changes';

export interface Scope {
  readonly base: string | null;
  readonly declared: readonly string[];
  readonly changed: readonly string[];
  /** Changed, but in no plan's `files_modified`. */
  readonly candidates: readonly string[];
  /** Changed, but by tools rather than by choice. */
  readonly excluded: readonly string[];
}

export function phaseScope(context: ReadContext, phase: Phase): Scope {
  const { tree } = context;
  const plans = readPhasePlans(tree, phase);
  const { base, files } = phaseChanges(context, phase);
  // Without a base, the summaries' word is all that there is.
  const reported = (): string[] =>
    phase.summaries.flatMap((path) => readSummary(tree, path).keyFiles.map(declaredPath));
  const paths = [...new Set(base ? files.map(({ path }) => path) : reported())].sort();
  const isChosen = (path: string): boolean => ['code', 'document'].includes(roleOf(path, tree.root.treeDir));
  const [changed, isDeclared] = [paths.filter(isChosen), declaredBy(plans)];
  return {
    base: base ?? null,
    declared: [...new Set(plans.flatMap(({ filesModified }) => filesModified.map(declaredPath)))].sort(),
    changed,
    candidates: changed.filter((path) => !isDeclared(path)),
    excluded: paths.filter((path) => !isChosen(path)),
  };
}
