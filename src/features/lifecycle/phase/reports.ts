// The pages that workflow.phase_reports asks for when a phase closes.
import { isForeseen } from '../../../error';
import { setting } from '../../../planning/config';
import type { PhaseId } from '../../../planning/phase-id';
import type { OutsideContext } from '../../../verb/context';
import { invoke } from '../../../verb/invoke';

/** The reports are a layer above this one, so they are asked for by their verbs. */
async function writePage(
  context: OutsideContext,
  name: string,
  input: Record<string, unknown>,
): Promise<string[]> {
  const verb = context.allVerbs().find((candidate) => candidate.name === name);
  try {
    const answer =
      verb && (await invoke({ verb, input, root: context.tree.root, dryRun: false, label: name }, context));
    return answer ? [(answer.result as { path: string }).path] : [];
  } catch (error) {
    // The phase is closed by now, and must still be committed.
    if (!isForeseen(error)) throw error;
    context.notify(`The phase is complete, but "${name}" wrote no page: ${error.message}`);
    return [];
  }
}

/** Gives the paths of the pages. */
export async function writeReports(context: OutsideContext, phase: PhaseId): Promise<string[]> {
  const { tree, dryRun } = context;
  if (dryRun || !setting(tree, 'workflow.phase_reports.enabled')) return [];
  return [
    ...(await writePage(context, 'report phase', {
      phase,
      open: setting(tree, 'workflow.phase_reports.open'),
    })),
    ...(setting(tree, 'workflow.phase_reports.index') ? await writePage(context, 'report index', {}) : []),
  ];
}
