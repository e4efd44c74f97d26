import type { RootReport, Tree } from '../../planning/tree';
import { countBy } from '../../text/groups';
import { counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { integer, toggle, withDefault } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { allTracks, readChosenTrees } from '../lifecycle/all-tracks';
import { cleanTrees } from './hygiene/clean';
import type { HygieneFinding, ScanOptions } from './hygiene/finding';
import { scanInstalls } from './hygiene/installs';
import { hostMemoryFindings } from './hygiene/memory';
import { scanTree } from './hygiene/scan';

interface Listed extends Omit<HygieneFinding, 'fix'> {
  readonly fix: string | null;
  readonly fixable: boolean;
  readonly track: string | null;
}

interface Survey {
  readonly scans: readonly { readonly tree: Tree; readonly findings: readonly HygieneFinding[] }[];
  readonly findings: readonly Listed[];
  readonly installed: ReturnType<typeof scanInstalls>;
  readonly roots: RootReport & { readonly roots_scanned: readonly object[] };
}

const scanFlags = {
  traceAgeDays: withDefault(integer('The age in days after which traces and their reports are stale'), 30),
  allTracks,
};

/** The installs belong to the project, so they are looked at once however many trees it has. */
function survey(context: ReadContext, input: ScanOptions & { allTracks: boolean }): Survey {
  const scans = readChosenTrees(context, input.allTracks, (tree) => ({
    tree,
    findings: scanTree(tree, input),
  }));
  const installed = scanInstalls(context.project);
  const listed = (findings: readonly HygieneFinding[], track?: string): Listed[] =>
    findings.map((found) => ({
      ...found,
      fix: found.fix ?? null,
      fixable: Boolean(found.fix),
      track: track ?? null,
    }));
  return {
    scans,
    installed,
    findings: [
      ...listed([...installed.findings, ...hostMemoryFindings(context.project)]),
      ...scans.flatMap(({ tree, findings }) => listed(findings, tree.root.track)),
    ],
    roots: { ...context.tree.describeRoot(), roots_scanned: scans.map(({ tree }) => tree.describeRoot()) },
  };
}

const described = ({ severity, check, path, detail, fixable, remedy }: Listed): string =>
  `${severity} ${check} ${path}: ${detail}${fixable ? '' : `\n  ${remedy}`}`;

const absence = (answer: RootReport): string[] =>
  answer.planning_root_exists
    ? []
    : [`There is no ${answer.planning_root}/, so only the installs were checked.`];

const scan = defineVerb({
  name: 'hygiene scan',
  summary: 'Find what has piled up: mismatched installs, old file names, leftovers and oversized documents',
  effect: 'read',
  tree: 'optional',
  flags: scanFlags,
  examples: ['hygiene scan --raw', 'hygiene scan --all-tracks --trace-age-days 14'],
  run(input, context) {
    const { findings, installed, roots } = survey(context, input);
    return {
      findings,
      installs: installed.installs,
      latest_version: installed.latest,
      ...roots,
      summary: {
        total: findings.length,
        fixable: findings.filter(({ fixable }) => fixable).length,
        by_check: countBy(findings, 'check'),
        by_severity: countBy(findings, 'severity'),
      },
    };
  },
  passes: ({ findings }) => findings.every(({ severity }) => severity === 'info'),
  raw: (answer) =>
    [
      `${counted(answer.summary.total, 'finding')}, ${answer.summary.fixable} fixable`,
      ...absence(answer),
      ...answer.findings.map(described),
      ...(answer.summary.fixable > 0 ? ['Run "pan-tools hygiene clean" to preview the fixes.'] : []),
    ].join('\n'),
});

const clean = defineVerb({
  name: 'hygiene clean',
  summary: 'Apply the fixes that a scan offers, as one change that undo reverts',
  effect: 'destructive',
  tree: 'optional',
  flags: { apply: toggle('Make the changes; without it they are only shown'), ...scanFlags },
  examples: ['hygiene clean --raw', 'hygiene clean --apply --all-tracks'],
  previews: ({ apply }) => !apply,
  orchestrate(input, context) {
    const { scans, findings, roots } = survey(context, input);
    const applied = cleanTrees(context, scans);
    const skipped = findings.filter(({ fixable }) => !fixable);
    return {
      dry_run: context.dryRun,
      applied,
      skipped,
      ...roots,
      summary: {
        fixable: applied.length,
        executed: applied.filter((fix) => fix.applied).length,
        failed: applied.filter((fix) => fix.failed).length,
        manual: skipped.length,
      },
    };
  },
  passes: ({ summary }) => summary.failed === 0,
  raw: (answer) =>
    [
      `${counted(answer.summary.fixable, 'fix', 'fixes')}, ${answer.summary.executed} applied, ${answer.summary.manual} left for you`,
      ...absence(answer),
      ...answer.applied.map(
        ({ applied, failed, path, detail }) =>
          `${failed ? 'failed' : applied ? 'done' : 'to do'} ${path}: ${detail}`,
      ),
      ...answer.skipped.map(described),
      ...(answer.dry_run && answer.summary.fixable > 0 ? ['Nothing was changed. Add --apply.'] : []),
    ].join('\n'),
});

export const verbs = [scan, clean];
