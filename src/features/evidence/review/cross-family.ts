// A second opinion from another maker's model, whose blind spots are not those of the one that wrote the code.
import { PanError } from '../../../error';
import { askReadOnly } from '../../../hosts/ask-read-only';
import type { HostId } from '../../../hosts/host';
import { READ_ONLY } from '../../../hosts/read-only';
import { servedHost } from '../../../hosts/served';
import { setting } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import type { OutsideContext } from '../../../verb/context';
import type { BookkeepingCommit } from '../../repo/bookkeeping';
import { differences, listFiles, listWorkingTree } from '../changes/listing';
import { type Receipt, receiptFor } from '../findings/receipt';
import { saveAndRecord } from '../findings/report-file';
import { CROSS_REVIEWER, crossPrompt } from './cross-prompt';
import { reviewScope } from './scope';

const SETTING = 'workflow.cross_family_review';
const HOST_IDS = Object.keys(READ_ONLY) as HostId[];

export type CrossReview =
  | {
      readonly ran: false;
      readonly reason: 'off' | 'nothing_changed' | 'dry_run';
      readonly host: HostId | null;
      readonly prompt?: string;
    }
  | (Receipt &
      BookkeepingCommit & {
        readonly ran: true;
        readonly host: HostId;
        readonly file: string;
        readonly withheld: readonly string[];
      });

/** Only the user's own setting sends their code to another provider, so no flag can stand in for it. */
export function crossFamilyHost(tree: Tree): HostId | undefined {
  const name = setting(tree, SETTING)?.trim().toLowerCase();
  if (!name || ['off', 'none', 'false'].includes(name)) return undefined;
  const host = HOST_IDS.find((id) => id === name);
  if (host && host !== servedHost()?.host) return host;
  const problem = host
    ? 'the host that this PAN is installed in, so it gives no second opinion'
    : 'no host that PAN knows';
  throw new PanError('host_not_usable', `${SETTING} names "${name}", which is ${problem}.`, {
    remedy: `Run "pan-tools config-set ${SETTING}" with one of: ${HOST_IDS.filter((id) => id !== servedHost()?.host).join(', ')}.`,
  });
}

export async function reviewOnAnotherHost(
  context: OutsideContext,
  phase: Phase,
  seconds: number,
): Promise<CrossReview> {
  const host = crossFamilyHost(context.tree);
  if (!host) return { ran: false, reason: 'off', host: null };
  const scope = reviewScope(context, phase);
  if (scope.files.length + scope.deleted.length === 0) return { ran: false, reason: 'nothing_changed', host };
  const { prompt, withheld } = crossPrompt(context, phase, scope);
  if (context.dryRun) return { ran: false, reason: 'dry_run', host, prompt };

  const before = listFiles(context);
  const answer = await askReadOnly(context.project, host, prompt, {
    timeoutMs: seconds * 1000,
    onWait: (elapsedMs) =>
      context.showProgress(`${host} is reviewing phase ${phase.number} (${Math.round(elapsedMs / 1000)} s)`),
  });
  const changed = before ? differences(before, listWorkingTree(context) ?? before) : [];
  if (changed.length > 0)
    context.notify(
      `These files changed while ${host} was reading: ${changed.map(({ path }) => path).join(', ')}.`,
    );

  const text = `<!-- Written by ${host}, which could only read. -->\n\n${answer.trim()}\n`;
  const { recorded, file, commit } = saveAndRecord(
    context,
    phase,
    CROSS_REVIEWER,
    text,
    `A new run of ${host}`,
  );
  return { ran: true, host, file, withheld, ...receiptFor(phase, recorded), ...commit };
}
