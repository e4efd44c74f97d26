// A report as a file: reading it, and committing it with the ledger.
import { PanError } from '../../../error';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import type { OutsideContext } from '../../../verb/context';
import { type BookkeepingCommit, commitBookkeeping } from '../../repo/bookkeeping';
import { type Recorded, recordReport } from './record';
import { type Reporter, reportPath } from './report';

export function reportText(tree: Tree, file: string): string {
  const text = tree.files.text(file);
  if (text !== undefined) return text;
  throw new PanError('file_not_found', `There is no file ${file}.`, {
    remedy: 'Write the report there first, or check the path.',
    data: { path: file },
  });
}

/** A report outside the planning tree is the user's own file, and is left for them to commit. */
export function commitReport(
  context: OutsideContext,
  phase: Phase,
  { verdict, ledger }: Recorded,
  file: string | undefined,
): BookkeepingCommit {
  const report = file?.startsWith(`${context.tree.root.treeDir}/`) ? [file] : [];
  const message = `docs(${phase.padded}): record the verdict of ${verdict.agent} (${verdict.outcome})`;
  return commitBookkeeping(context, message, [...report, ledger.path]);
}

/** For a report that the engine obtained itself. It is saved first, so that one which cannot be read is not lost. */
export function saveAndRecord(
  context: OutsideContext,
  phase: Phase,
  agent: Reporter,
  text: string,
  rechecked?: string,
): { recorded: Recorded; file: string; commit: BookkeepingCommit } {
  const file = reportPath(context.tree, phase, agent);
  context.transact((tree) => tree.files.write(file, text));
  const recorded = recordReport(context, { phase, text, file, agent, rechecked });
  return { recorded, file, commit: commitReport(context, phase, recorded, file) };
}
