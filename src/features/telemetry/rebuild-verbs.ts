import { resolve } from 'node:path';
import { UsageError } from '../../error';
import { HOST_IDS } from '../../hosts/records/all';
import { fileFacts } from '../../platform/files';
import { aligned, counted } from '../../text/wording';
import { choice, optional, text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { rebuildLedger, type Rebuilt } from './cost/rebuild';
import { dollarsText } from './cost/report-text';

const MAX_LISTED = 20;

function describe({ dry_run, changed, sessions, kept_rows, totals, backup, warnings }: Rebuilt): string {
  const move = (figures: Omit<Rebuilt['sessions'][number], 'session' | 'host'>): string =>
    `${dollarsText(figures.old_cost_usd)} -> ${dollarsText(figures.new_cost_usd)}` +
    (figures.unpriced > 0 ? ` and ${counted(figures.unpriced, 'unpriced call')}` : '');
  const moved = sessions.filter((one) =>
    one.old_rows === 0 ? one.new_rows > 0 : one.old_cost_usd !== one.new_cost_usd,
  );
  const written = backup ? `The ledger is rebuilt. The old one is ${backup}.` : 'The ledger is written.';
  return [
    `Read ${counted(sessions.length, 'session')}: ${counted(totals.calls, 'call')} in all, ${move(totals)}.`,
    aligned(
      moved.slice(-MAX_LISTED).map((one) => [one.host, one.session, move(one)]),
      '  ',
    ),
    moved.length > MAX_LISTED && `  and ${moved.length - MAX_LISTED} more`,
    kept_rows > 0 && `Kept ${counted(kept_rows, 'row')} that no transcript replaces.`,
    ...warnings,
    !changed
      ? 'The ledger is up to date.'
      : dry_run
        ? 'Nothing was written. Add --apply to write it.'
        : written,
  ]
    .filter(Boolean)
    .join('\n');
}

const rebuild = defineVerb({
  name: 'cost rebuild',
  summary: "Count the project's spending anew from the hosts' own records. It previews until given --apply",
  effect: 'write',
  flags: {
    apply: toggle('Write the ledger, keeping a copy of the old one'),
    host: optional(choice("Read only this host's records", HOST_IDS)),
    noMainThread: toggle('Count only subagents'),
    claudeDir: optional(text("Claude Code's folder, if it is not the usual one")),
  },
  examples: ['cost rebuild --raw', 'cost rebuild --apply'],
  orchestrate({ apply, host, noMainThread, claudeDir }, { tree, project, dir, dryRun }) {
    const claude = claudeDir && resolve(dir, claudeDir);
    if (claude && fileFacts(claude)?.kind !== 'folder')
      throw new UsageError(
        `There is no folder ${claude}.`,
        "Give --claude-dir the folder that holds Claude Code's projects/.",
      );
    return rebuildLedger(tree, project, {
      hosts: host ? [host] : HOST_IDS,
      folders: { claude },
      mainThread: !noMainThread,
      apply: apply && !dryRun,
    });
  },
  raw: describe,
});

export const verbs = [rebuild];
