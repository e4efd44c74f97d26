// How the tests stood when a phase began: recording it, and finding it out again.
import { unlessDamaged } from '../../../error';
import { type Config, parseConfig, readConfig } from '../../../planning/config';
import { donePlanCount, type Phase } from '../../../planning/phases';
import { headCommit } from '../../../platform/git';
import { Tally } from '../../../text/groups';
import type { ReadContext } from '../../../verb/context';
import { emptyTree, phaseBase } from '../changes/base';
import { type Baseline, readBaseline } from '../changes/baseline';
import { contentFingerprint } from '../changes/fingerprint';
import { listFiles } from '../changes/listing';
import { textsAt } from '../changes/texts';
import { detectSuites, discoverSuites, type Suite } from './detect';
import type { Report } from './formats/report';
import { describeRun, type RunDescription } from './judge-run';
import { recallRun, rememberRun, type RunKey } from './run-records';
import { failingIds, type Fault, type RunSettings, runSuites, type TestRun } from './run-suites';
import { inScratchCopy } from './scratch-copy';

export interface Standing {
  readonly command: string | undefined;
  readonly failing: readonly string[];
  /** How many tests ran, if that is known. */
  readonly ran: number | undefined;
  /** Only if the engine saw the run itself. Otherwise the rest is the baseline file's word. */
  readonly report: Report | undefined;
}

export interface TestOptions extends RunSettings {
  /** In place of the project's own command. */
  readonly command?: string;
  /** Ignore the runs that the engine remembers. */
  readonly fresh?: boolean;
  /** Use only those, and start nothing. */
  readonly recallOnly?: boolean;
}

export function chosenSuites({ project, tree }: ReadContext, { command }: TestOptions): Suite[] {
  return command ? [{ command, source: 'flag', dir: '' }] : detectSuites(project, readConfig(tree));
}

function baselineKey(phase: Phase, base: string | undefined): RunKey {
  return { kind: 'baseline', parts: [phase.slug || phase.id, base] };
}

export interface TakenBaseline {
  readonly record: RunDescription & { readonly base: string | null; readonly head: string | null };
  readonly source: string | null;
  readonly fault: Fault | undefined;
  /** False if commits have been made since the base. */
  readonly isAtBase: boolean;
}

/** Once the work has begun, the tests are run as they were at the base. */
export async function takeBaseline(
  context: ReadContext,
  phase: Phase,
  options: TestOptions,
): Promise<TakenBaseline> {
  const { project } = context;
  const head = headCommit(project);
  const known = phaseBase(context, phase);
  const base = known ?? head ?? (listFiles(context) && emptyTree(project));
  const hasBegun = known !== undefined || donePlanCount(phase) > 0;
  const isLate =
    base !== undefined && hasBegun && contentFingerprint(context, base) !== contentFingerprint(context);
  const suites = chosenSuites(context, options);
  const run = isLate
    ? await runAtBase(context, phase, base, options)
    : suites.length > 0
      ? await runSuites(project, suites, options, context.showProgress)
      : undefined;
  if (run) rememberRun(context, baselineKey(phase, base), run);
  // The first phase of a project begins without tests.
  const hasTests = run && run.fault?.kind !== 'no_tests';
  const record = {
    base: base ?? null,
    head: head ?? null,
    ...describeRun(run),
    ...(!hasTests && { status: 'skipped' as const }),
  };
  return {
    record,
    source: suites[0]?.source ?? null,
    fault: hasTests ? run.fault : undefined,
    isAtBase: base === head,
  };
}

/** The configuration at the base, if the planning tree was in git then. */
export function configAt({ project, tree }: ReadContext, base: string): Config | undefined {
  const { path } = readConfig(tree);
  const source = textsAt(project, base, [path]).get(path);
  // A config that was broken then and is mended now says nothing.
  return source === undefined ? undefined : unlessDamaged(() => parseConfig(path, source));
}

function runAtBase(
  context: ReadContext,
  phase: Phase,
  base: string,
  options: TestOptions,
): Promise<TestRun | undefined> {
  const baseline = readBaseline(context.tree, phase);
  const command = options.command ?? (baseline?.wasConfigured ? baseline.command : undefined);
  const config = configAt(context, base) ?? (baseline ? undefined : readConfig(context.tree));
  return inScratchCopy(context, base, async (copy) => {
    const found = config ? detectSuites(copy, config) : discoverSuites(copy);
    const suites = command ? [{ command, source: 'config', dir: '' }] : found;
    const showProgress = (message: string): void => context.showProgress(`At the phase's base: ${message}`);
    return suites.length > 0 ? runSuites(copy, suites, options, showProgress) : undefined;
  });
}

/**
 * Anyone can edit the baseline file. So where `matters` says that the verdict would rest on it, and the engine
 * does not remember the run, the tests are run again at the base.
 */
export async function standingAtBase(
  context: ReadContext,
  phase: Phase,
  options: TestOptions,
  matters: (written: Standing | undefined) => boolean,
): Promise<Standing | undefined> {
  const baseline = readBaseline(context.tree, phase);
  const written = baseline && {
    command: baseline.command,
    failing: baseline.failing,
    ran: baseline.ran,
    report: undefined,
  };
  const base = listFiles(context) && phaseBase(context, phase);
  const key = baselineKey(phase, base);
  const recalled = options.fresh && base ? undefined : recallRun(context, key);
  if (recalled && !recalled.fault) return standingOf(recalled);
  if (!base || options.recallOnly || !matters(written)) return written;
  const run = await runAtBase(context, phase, base, { ...options, command: undefined });
  if (!run) return { command: undefined, failing: [], ran: 0, report: undefined };
  if (run.fault || run.report?.passed === 0) return written;
  const standing = standingInCopy(run, baseline, base);
  if (standing.failing.length === failingIds(run).length) rememberRun(context, key, run);
  return standing;
}

/** A copy lacks ignored files, so more may fail in it than really did. The baseline may only shorten that list. */
export function standingInCopy(run: TestRun, baseline: Baseline | undefined, base: string): Standing {
  if (!baseline?.isOurs || baseline.base !== base || !baseline.ran) return standingOf(run);
  const listed = new Tally(baseline.failing);
  // Either run may have been made in a sandbox, and then names a file in place of its tests.
  const fileOf = (id: string): string => id.replace(/ > .*/s, '');
  const [ids, files] = [new Set(baseline.failing), new Set(baseline.failing.map(fileOf))];
  const isListed = (id: string): boolean =>
    listed.take(id) || (id === fileOf(id) ? !ids.has(id) && files.has(id) : ids.has(fileOf(id)));
  return { ...standingOf(run), failing: failingIds(run).filter(isListed) };
}

function standingOf(run: TestRun): Standing {
  const { command, report } = run;
  return { command, failing: failingIds(run), ran: report && report.passed + report.failed, report };
}
