// What has moved in one project since its mark, and what in it could be lost.
import { terminalCall } from '../../../content/spelling';
import { orDamage, PanError } from '../../../error';
import { dollars } from '../../../page/figures';
import { leadingPhaseId } from '../../../planning/phase-id';
import { findPhase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { isoTime } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { fileFacts } from '../../../platform/files';
import { clipped } from '../../../text/columns';
import { shellWord } from '../../../text/shell-words';
import { counted, someOf } from '../../../text/wording';
import { allRuns } from '../../autonomy/autodev/run-folder';
import { summarize } from '../../autonomy/autodev/summary';
import { lastRefusals } from '../../evidence/gate/last-refusal';
import { isWaiting, readNotes } from '../../knowledge/notes/ledger';
import type { Mark } from '../catalog/catalog';
import { type GitFacts, logOf, within } from '../catalog/git-facts';
import { gitRecords } from '../catalog/repository';
import { rootTree, treesOf } from '../trees';
import { closedPhases, onTrack } from './mark';

export interface Commit {
  readonly hash: string;
  readonly author: string;
  readonly subject: string;
}

export interface Event {
  readonly kind:
    | 'phase_closed'
    | 'gate_refused'
    | 'run_finished'
    | 'run_stopped'
    | 'notes_waiting'
    | 'plan_unreadable';
  readonly text: string;
}

export const needsPerson = ({ kind }: Event): boolean => kind !== 'phase_closed' && kind !== 'run_finished';

export interface Risk {
  readonly kind: 'uncommitted' | 'unpushed' | 'no_remote' | 'no_git';
  readonly text: string;
}

/** Commits are known by what was there before, since a pull or a rebase brings ones with old dates. */
export async function newCommits(place: Place, git: GitFacts, { tips, at }: Mark): Promise<Commit[]> {
  const isQuiet = tips
    ? git.tips.every((tip) => tips.includes(tip))
    : git.tips.length === 0 || (git.branch !== null && (git.last_commit_at ?? 0) < at);
  if (isQuiet) return [];
  const known = tips
    ? await gitRecords(place, ['rev-list', '--no-walk', '--ignore-missing', ...tips, '--'])
    : [];
  const since = known.length > 0 || tips?.length === 0 ? ['--not', ...known] : [`--since=${isoTime(at)}`];
  const lines = await gitRecords(place, [
    ...logOf(git.head),
    '--format=%h%x00%an%x00%s',
    ...since,
    ...within(git),
  ]);
  return lines.map((line) => {
    const [hash = '', author = '', subject = ''] = line.split('\0');
    return { hash, author, subject: clipped(subject, 120) };
  });
}

function refusedGates(tree: Tree, since: number): Event[] {
  return lastRefusals(tree.root).flatMap(({ phase, at, reasons: [first, ...more] }) => {
    const id = leadingPhaseId(phase);
    if (at <= since || !id || (findPhase(tree, id)?.complete ?? true)) return [];
    const rest = more.length > 0 ? ` (and ${counted(more.length, 'more reason')})` : '';
    return { kind: 'gate_refused', text: `The gate refused phase ${phase}${onTrack(tree)}: ${first}${rest}` };
  });
}

function stoppedRuns(tree: Tree, since: number): Event[] {
  const runs = allRuns(tree.root);
  // The last one may have been killed long after its last row.
  return runs
    .filter((run) => run === runs.at(-1) || run.changedAt() > since)
    .flatMap((run): Event | [] => {
      const { status, updated_at, detail, doing, usd } = summarize(run, run.readState());
      if (status === 'running' || Date.parse(updated_at) <= since) return [];
      const name = `Unattended run ${Number.parseInt(run.id)}${onTrack(tree)}${usd > 0 ? `, at ${dollars(usd)},` : ''}`;
      if (status === 'complete') return { kind: 'run_finished', text: `${name} finished its work.` };
      const how =
        status === 'stopped' ? `stopped: ${detail}` : `was interrupted${doing ? ` (${doing})` : ''}.`;
      return { kind: 'run_stopped', text: `${name} ${how}` };
    });
}

/** They are news until someone answers them, whatever the mark. The tracks share one ledger. */
function waitingNotes({ dir, env }: Place): Event[] {
  const { length } = readNotes(rootTree(dir), env).notes.filter(isWaiting);
  const call = terminalCall(`notes approve --cwd ${shellWord(dir)}`);
  const text = `${counted(length, 'note waits', 'notes wait')} for your approval: \`${call}\``;
  return length > 0 ? [{ kind: 'notes_waiting', text }] : [];
}

/** A file's date may be cut to the second, or to two. */
const DATE_SLACK_MS = 2000;

/** Also gives the phases that the next mark is to count as closed. */
export function planEvents(place: Place, mark: Mark): { events: Event[]; closed: string[] } {
  const closed = new Set(mark.closed);
  const closings = (tree: Tree): Event[] => {
    const changedAt = fileFacts(`${place.dir}/${tree.documentPath('roadmap')}`)?.modifiedMs ?? 0;
    if (changedAt < mark.at - DATE_SLACK_MS) return [];
    const fresh = closedPhases(tree).filter(({ key }) => !closed.has(key));
    for (const { key } of fresh) closed.add(key);
    return fresh.map(({ title }) => ({ kind: 'phase_closed', text: `Closed ${title}` }));
  };
  const readers = treesOf(place.dir).flatMap((tree) =>
    [closings, refusedGates, stoppedRuns].map((source) => () => source(tree, mark.at)),
  );
  const events = [...readers, () => waitingNotes(place)].flatMap((read): Event[] => {
    const found = orDamage(read);
    return found instanceof PanError ? [{ kind: 'plan_unreadable', text: found.message }] : found;
  });
  return { events, closed: [...closed] };
}

/** `ownsHistory` is false of a worktree whose branches another project already answers for. */
export function risksOf(git: GitFacts | undefined, ownsHistory: boolean): Risk[] {
  if (!git) return [{ kind: 'no_git', text: 'not in git' }];
  const { uncommitted, unpushed, unpushed_on, remote } = git;
  const risks: (Risk | false)[] = [
    uncommitted > 0 && { kind: 'uncommitted', text: counted(uncommitted, 'uncommitted change') },
    ownsHistory &&
      unpushed > 0 && {
        kind: 'unpushed',
        text: `${counted(unpushed, 'unpushed commit')} on ${someOf(unpushed_on)}`,
      },
    ownsHistory && !remote && { kind: 'no_remote', text: 'no remote' },
  ];
  return risks.flatMap((risk) => risk || []);
}
