// Records a cycle of a run from its batch and its tests, and seals a run that has ended.
import { PanError } from '../../../error';
import { readConfig, setting } from '../../../planning/config';
import { timestamp } from '../../../platform/clock';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { commandOf, detectSuites } from '../../evidence/testing/detect';
import { describeRun, judgeRun } from '../../evidence/testing/judge-run';
import { inScratchCopy } from '../../evidence/testing/scratch-copy';
import { projectFiles } from '../../lifecycle/codebase/files';
import { importGraph } from '../../lifecycle/codebase/graph';
import { runTests, uncommittedFiles } from '../../lifecycle/quick/evidence';
import { requireHead } from '../../repo/checkout';
import { workingChanges } from '../../repo/working-changes';
import type { BatchItem } from './batch';
import { pointsIn } from './items';
import {
  batchOf,
  type Cycle,
  isActive,
  requireActiveRun,
  requireRun,
  type Run,
  totalsOf,
  writeRun,
} from './run';
import { failureOf } from './settle';
import { GOING, stop, stopAfter } from './stops';

/** What a script that keeps its own books may say in place of the batch. */
export type Figures = Readonly<
  Record<'itemsCompleted' | 'itemsFailed' | 'pointsUsed' | 'testsBefore' | 'testsAfter', number | undefined>
>;

export async function recordCycle(context: OutsideContext, told: Figures): Promise<Run> {
  const run = requireActiveRun(context.tree);
  const batch = batchOf(context.tree, run);
  if (!batch && Object.values(told).every((figure) => figure === undefined))
    throw new PanError('no_batch', `Cycle ${run.cycles.length + 1} has no batch to record.`, {
      remedy:
        'Run "pan-tools focus next" for what is due, or give the figures with --items-completed and the like.',
    });
  const having = (...statuses: string[]): BatchItem[] =>
    (batch?.batch ?? []).filter(({ status }) => statuses.includes(status));
  const mustRun =
    !context.dryRun && (told.testsAfter === undefined || setting(context.tree, 'focus.verify_tests'));
  const tests = mustRun ? await runTests(context) : undefined;
  const before = told.testsBefore ?? batch?.start?.tests ?? totalsOf(run).tests_current;
  const after = describeRun(tests).passed ?? told.testsAfter ?? null;
  const hasDropped = before !== null && after !== null && after < before && !batch?.drops_tests;
  const wasBroken = tests?.fault !== undefined && tests.fault.kind === batch?.start?.fault;
  const problem =
    wasBroken || (tests?.fault?.kind === 'no_tests' && !before)
      ? undefined
      : judgeRun(tests, batch?.start?.failing).problem;
  const harm = problem ?? (hasDropped ? `${before} passed before it, and ${after} after.` : undefined);
  return context.transact((tree) => {
    const current = requireActiveRun(tree);
    if (current.run_id !== run.run_id || (batch && current.cycles.length !== run.cycles.length))
      throw new PanError('cycle_recorded', 'Another call has recorded this cycle meanwhile.', {
        remedy: 'Run "pan-tools focus next".',
      });
    const cycle: Cycle = {
      cycle: current.cycles.length + 1,
      items_completed: told.itemsCompleted ?? having('completed').length,
      items_failed: told.itemsFailed ?? having('failed').length,
      items_dismissed: having('dismissed').length,
      points_used: told.pointsUsed ?? pointsIn(having('completed', 'failed')),
      tests_before: before,
      tests_after: after,
      tests_verified: tests !== undefined,
      batch_file: batch?.path ?? null,
      timestamp: timestamp(),
    };
    const recorded = {
      ...current,
      tests_baseline: current.tests_baseline ?? before,
      cycles: [...current.cycles, cycle],
    };
    return writeRun(tree, { ...recorded, ...(stopAfter(recorded, cycle, harm) ?? GOING) });
  });
}

/** What works only in this checkout: files that are not committed, and committed code that imports a new one. */
export function looseEnds(context: ReadContext): {
  uncommitted: string[];
  orphans: { file: string; imports: string }[];
} {
  const uncommitted = uncommittedFiles(context);
  if (uncommitted.length === 0) return { uncommitted, orphans: [] };
  const added = new Set(
    workingChanges(context.project).flatMap(({ path, kind }) => (kind === 'new' ? path : [])),
  );
  const graph = added.size > 0 ? [...importGraph(context, projectFiles(context)).graph] : [];
  const orphans = graph.flatMap(([file, imported]) =>
    uncommitted.includes(file)
      ? []
      : imported.flatMap((imports) => (added.has(imports) ? { file, imports } : [])),
  );
  return { uncommitted, orphans };
}

export async function sealRun(
  context: OutsideContext,
): Promise<{ sealed: boolean; commands: string[]; problem: string | null }> {
  const { tree, project } = context;
  const run = requireRun(tree);
  if (isActive(run))
    throw new PanError('auto_run_active', `Run ${run.run_id} has not ended.`, {
      remedy: 'Run "pan-tools focus next" for what is due.',
    });
  const head = requireHead(project);
  const check = setting(tree, 'verification') ?? commandOf(detectSuites(project, readConfig(tree)));
  const commands = [setting(tree, 'build'), check].flatMap((command) => command || []);
  if (context.dryRun) return { sealed: false, commands, problem: null };
  const problem =
    commands.length === 0
      ? 'There is nothing to seal with. Set "build", "verification" or "workflow.test_command".'
      : await inScratchCopy(context, head, async (copy) => {
          for (const command of commands) {
            const failure = await failureOf(context, copy, command);
            if (failure) return failure;
          }
          return undefined;
        });
  const mended =
    run.stop_reason === 'seal_failed' &&
    stop('completed', 'sealed', 'The clean seal failed at first, and has now passed.');
  const outcome = problem
    ? {
        ...stop('failed', 'seal_failed', `In a clean copy of the last commit: ${problem.split('\n')[0]}`),
        sealed_commit: null,
      }
    : { ...mended, sealed_commit: head };
  context.transact((editable) => writeRun(editable, { ...requireRun(editable), ...outcome }));
  return { sealed: !problem, commands, problem: problem ?? null };
}
