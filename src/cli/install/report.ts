import type { Scope } from '../../hosts/host';
import type { HostOutcome } from '../../install/install';
import type { Applied } from '../../install/transaction';
import { aligned, counted } from '../../text/wording';

export interface Report {
  readonly action: 'install' | 'uninstall';
  readonly version: string;
  readonly scope: Scope;
  readonly dry_run: boolean;
  readonly hosts: readonly HostOutcome[];
  readonly changes: Applied<unknown>['changes'];
  readonly warnings: readonly string[];
}

function headline(
  { action, version, dry_run, changes }: Report,
  { title, folder, previous }: HostOutcome,
): string {
  const [done, would] =
    action === 'install' ? ['installed in', 'would go into'] : ['removed from', 'would be removed from'];
  if (action === 'uninstall' && previous === null) return `${title}: PAN is not installed in ${folder}.`;
  if (action === 'install' && changes.length === 0)
    return `${title}: PAN ${version} is up to date in ${folder}.`;
  const replaced =
    action === 'install' && previous !== null && previous !== version ? `, replacing ${previous}` : '';
  return `${title}: PAN ${action === 'install' ? version : previous} ${dry_run ? would : done} ${folder}${replaced}.`;
}

/** The engine is hundreds of files, so a preview counts those and names the rest. */
function preview({ changes }: Report): string[] {
  const groups = new Map<string, { change: string; path: string; count: number }>();
  for (const { change, path } of changes) {
    const group = /^.*pan-wizard-core[\\/]/.exec(path)?.[0] ?? path;
    groups.set(change + group, { change, path: group, count: (groups.get(change + group)?.count ?? 0) + 1 });
  }
  const rows = [...groups.values()].map(({ change, path, count }) => [
    change,
    /[\\/]$/.test(path) ? `${path} (${counted(count, 'file')})` : path,
  ]);
  return [...(rows.length > 0 ? [aligned(rows, '  ')] : []), 'Nothing was changed.'];
}

function nextSteps({ hosts }: Report): string[] {
  const named = hosts.length > 1 ? hosts.filter(({ host }) => host !== 'shared') : hosts;
  return named.flatMap(({ host, title, steps, first_command }) => [
    `Next, in ${host === 'shared' ? 'your host' : title}:`,
    ...[...steps, `Type ${first_command} in a new session.`].map((step) => `  ${step}`),
  ]);
}

export function describe(report: Report): string {
  const paragraphs = [
    report.hosts.flatMap((outcome) => [
      headline(report, outcome),
      ...outcome.kept_edits.map((file) => `  Kept your edits in ${file}.`),
      ...outcome.saved_edits.map((file) => `  Saved your edited copy as ${file}.`),
    ]),
    [...new Set([...report.hosts.flatMap(({ warnings }) => warnings), ...report.warnings])].map(
      (warning) => `Warning: ${warning}`,
    ),
    report.dry_run ? preview(report) : report.action === 'install' ? nextSteps(report) : [],
  ];
  return `${paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
