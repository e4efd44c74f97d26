// What a judge of a phase has to read. The gate takes everything since the base; see phase-changes.ts.
import { placeOf } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { readSummary } from '../../../planning/summary';
import { readPhaseVerification } from '../../../planning/verification';
import { commitNamed } from '../../../platform/git-objects';
import type { ReadContext } from '../../../verb/context';
import { differences, listFiles } from './listing';
import { type PhaseChanges, phaseChanges } from './phase-changes';

export interface OwnChanges extends PhaseChanges {
  /** How many changed files are left out, since only later work touched them. */
  readonly later: number;
}

/** Of a closed phase, the files that it had changed when it was verified, and any that its documents name. */
export function ownChanges(context: ReadContext, phase: Phase): OwnChanges {
  const { tree, project } = context;
  const { base, files } = phaseChanges(context, phase);
  const end = phase.complete && commitNamed(project, readPhaseVerification(tree, phase)?.verifiedCommit);
  const [before, then] = base && end ? [listFiles(context, base), listFiles(context, end)] : [];
  if (!before || !then) return { base, files, later: 0 };
  const named = [
    ...readPhasePlans(tree, phase).flatMap(({ filesModified }) => filesModified),
    ...phase.summaries.flatMap((path) => readSummary(tree, path).keyFiles),
  ];
  const own = new Set([
    ...differences(before, then).map(({ path }) => path),
    ...named.map((entry) => placeOf(entry).file),
  ]);
  const kept = files.filter(({ path }) => own.has(path));
  return { base, files: kept, later: files.length - kept.length };
}
