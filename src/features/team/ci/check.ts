// `ci check`: all that a change must pass, gathered into one report.
import { PanError } from '../../../error';
import { everyTree } from '../../../planning/tracks';
import { git, splitOnNul } from '../../../platform/git';
import { counted } from '../../../text/wording';
import type { OutsideContext } from '../../../verb/context';
import { listFiles, type Listing } from '../../evidence/changes/listing';
import {
  type Check,
  type CheckGroup,
  type CheckReport,
  errorsIn,
  findingsIn,
} from '../../evidence/formats/check-report';
import { gateChecks } from '../../evidence/gate/as-checks';
import { linkChecks, validateLinks } from '../../evidence/links/validate';
import { type Change, findChange } from './change';
import { reread } from './extent';
import { gateCompleted, type GatedPhase } from './regate';
import { checkHealth, checkNewPlans, checkSettings, configOfBase } from './tree-checks';

export interface CiResult {
  readonly change: Change;
  readonly phases: readonly GatedPhase[];
  readonly report: CheckReport;
}

export async function checkChange(
  context: OutsideContext,
  base: string | undefined,
  allowForced: boolean,
): Promise<CiResult> {
  const change = findChange(context.project, base);
  const trees = context.tree.root.source === 'default' ? everyTree(context.tree) : [context.tree];
  const files = trackedFiles(context);
  const phases: GatedPhase[] = [];
  const groups: CheckGroup[] = [];
  for (const tree of trees) {
    const own = { ...context, ...reread({ ...context, tree }, files) };
    const gates = await attempt(own, 'completed phases', async () => {
      const gated = await gateCompleted(own, change, configOfBase(own, change));
      phases.push(...gated);
      groups.push(...gated.map((phase) => phaseGroup(phase, allowForced)));
      const numbers = gated.map(({ phase }) => phase).join(', ');
      return { name: 'completed phases', fact: numbers || `none since ${change.ref}`, findings: [] };
    });
    const checks = [
      gates,
      await attempt(own, 'gate settings', () => checkSettings(own, change)),
      await attempt(own, 'new plans', () => checkNewPlans(own, change)),
      checkHealth(own.tree),
    ];
    groups.push({ title: tree.root.track ? `The plan of ${tree.root.track}` : 'The plan', checks });
  }
  groups.push(linkChecks(validateLinks(context)));
  return {
    change,
    phases,
    report: { title: 'ci check', ok: errorsIn(findingsIn({ groups })).length === 0, groups },
  };
}

/** A job leaves files lying about, such as the one that this report is redirected to. They are no part of the change. */
function trackedFiles(context: OutsideContext): Listing {
  const { project, notify } = context;
  const edited = splitOnNul(git(project, 'diff', '-z', '--name-only', 'HEAD', '--', '.'));
  if (edited.length > 0)
    notify(
      `The checkout has uncommitted edits in ${counted(edited.length, 'file')}, such as ${edited[0]}. They are checked too.`,
    );
  const tracked = new Set(splitOnNul(git(project, 'ls-files', '-z')));
  return new Map([...(listFiles(context) ?? [])].filter(([path]) => tracked.has(path)));
}

/** A file that cannot be read fails its check, and the other checks are still made. */
async function attempt(
  { tree }: OutsideContext,
  name: string,
  check: () => Check | Promise<Check>,
): Promise<Check> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    const { code, message, details } = error;
    const { file, line } = (details.data ?? {}) as { file?: string; line?: number };
    const place = { file: file ?? tree.root.treeDir, line: line ?? 1 };
    return {
      name,
      fact: 'cannot be checked',
      findings: [{ code, severity: 'error', message, remedy: details.remedy, ...place }],
    };
  }
}

function phaseGroup(gated: GatedPhase, allowForced: boolean): CheckGroup {
  const { phase, name, track, forced, requirements, ok, mode } = gated;
  const outcome = ok
    ? 'It passes now.'
    : allowForced
      ? 'The override is accepted for those reasons.'
      : 'A change cannot excuse itself: whoever reviews it accepts the override with --allow-forced.';
  const warns =
    mode === 'warn' && !ok ? 'The gate would refuse, but the base has it set to warn.' : undefined;
  return {
    title: `${track ? `${track}, phase` : 'Phase'} ${phase}: ${name}`,
    checks: gateChecks(gated, allowForced ? forced?.codes : []),
    notice: forced
      ? `The gate was forced past ${forced.codes.join(', ')}: "${forced.reason}". ${outcome}`
      : warns,
    requirements,
  };
}

export function ciAnswer({ change, phases, report }: CiResult): object {
  const findings = report.groups.flatMap(({ title, checks }) =>
    checks.flatMap(({ name, findings: own }) =>
      own.map((finding) => ({ ...finding, group: title, check: name })),
    ),
  );
  const errors = errorsIn(findings).length;
  return {
    ok: report.ok,
    base: change.ref,
    base_commit: change.tip,
    merge_base: change.start,
    head: change.head,
    summary: {
      status: report.ok ? 'pass' : 'fail',
      phases_gated: phases.length,
      errors,
      warnings: findings.length - errors,
    },
    findings,
    phases,
  };
}
