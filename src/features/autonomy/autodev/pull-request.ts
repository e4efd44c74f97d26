// Pushes the branch, and waits for the checks of its pull request.
import { PanError } from '../../../error';
import { nowMs } from '../../../platform/clock';
import type { Place } from '../../../platform/environment';
import { askGit, headCommit } from '../../../platform/git';
import { runPatiently } from '../../../platform/processes/patient-run';
import { findOnPath } from '../../../platform/processes/search-path';
import { type Data, isList, textAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import { currentBranch } from '../../repo/checkout';
import type { CiResult } from './events';
import { type Answer, excerpt, runForOutput } from './programs';
import type { Watch } from './watch';

export type Verdict = Omit<CiResult, 'phase'>;
type Gh = (...args: string[]) => Promise<Answer>;

const ANSWER_SECONDS = 60;
const [FIRST_POLL_MS, LONGEST_POLL_MS] = [250, 30_000];
/** Checks take a while to appear after a push. */
const NO_CHECKS_GRACE_MS = 120_000;
const MAX_ERRORS_IN_A_ROW = 8;
const MAX_LOGS = 2;

const unavailable = (detail: string): Verdict => ({ outcome: 'unavailable', detail: excerpt(detail) });

/** Unlike a cancelled check, this may pass by itself. */
class FailedCall implements Verdict {
  readonly outcome = 'unavailable';
  readonly detail: string;

  constructor({ stderr }: Answer) {
    this.detail = excerpt(stderr);
  }
}

function unasking(place: Place): Place {
  return { ...place, env: { ...place.env, GIT_TERMINAL_PROMPT: '0', GH_PROMPT_DISABLED: '1' } };
}

function refusal(message: string, remedy: string): PanError {
  return new PanError('ci_unavailable', message, { remedy: `${remedy} Or use --ci local.` });
}

/** The remote is asked first: git notes it when it clones, and so may have no note or an old one. */
function defaultBranch(place: Place, remote: string): string | undefined {
  const { stdout } = runPatiently(
    unasking(place),
    ['git', 'ls-remote', '--symref', remote, 'HEAD'],
    ANSWER_SECONDS,
  );
  const noted = askGit(place, 'symbolic-ref', '--short', '--quiet', `refs/remotes/${remote}/HEAD`);
  return /^ref: refs\/heads\/(\S+)/m.exec(stdout)?.[1] ?? noted?.slice(remote.length + 1);
}

/** Gives the branch and its remote. The main branch is never pushed: merging is a person's step. */
function pushTarget(place: Place): { remote: string; branch: string } {
  const branch = currentBranch(place);
  const remote = askGit(place, 'config', `branch.${branch}.remote`) ?? 'origin';
  if (askGit(place, 'remote', 'get-url', remote) === undefined)
    throw refusal(
      `--ci pushes to the remote "${remote}", and there is none.`,
      'Add it with "git remote add".',
    );
  if (!branch || ['main', 'master'].includes(branch) || branch === defaultBranch(place, remote))
    throw refusal(
      `--ci pushes the current branch, which must not be ${branch ?? 'a detached HEAD'}.`,
      'Make one with "git switch -c <name>".',
    );
  return { remote, branch };
}

/** `willBranch` is for a project whose phases move to a branch of their own before anything is pushed. */
export function requireGitHub(place: Place, willBranch: boolean): void {
  const program = findOnPath(place.env, 'gh');
  if (!program) throw refusal('--ci needs the GitHub CLI, and "gh" is not on the PATH.', 'Install it.');
  if (!willBranch) pushTarget(place);
  if (runPatiently(place, [program, 'auth', 'status'], ANSWER_SECONDS).status !== 0)
    throw refusal('The GitHub CLI is not signed in.', 'Run "gh auth login".');
}

export async function checkPullRequest(project: Place, watch: Watch, patienceMs: number): Promise<Verdict> {
  const place = unasking(project);
  const gh: Gh = (...args) => runForOutput(place, ['gh', ...args], watch.shouldEnd);
  const { remote, branch } = pushTarget(place);
  // Given one name, git may push to the branch that it follows, which can be the main one.
  const refs = `refs/heads/${branch}:refs/heads/${branch}`;
  const pushed = await runForOutput(place, ['git', 'push', '--set-upstream', remote, refs], watch.shouldEnd);
  if (!pushed.ok) return unavailable(`The branch could not be pushed: ${pushed.stderr}`);
  if (textAt(json(await gh('pr', 'view', '--json', 'state')), 'state') !== 'OPEN') {
    const opened = await gh('pr', 'create', '--draft', '--fill');
    if (!opened.ok && !opened.stderr.includes('already exists'))
      return unavailable(`No pull request could be opened: ${opened.stderr}`);
  }

  const graceEnds = nowMs() + Math.min(NO_CHECKS_GRACE_MS, patienceMs / 2);
  let [errors, wait] = [0, FIRST_POLL_MS];
  for (;;) {
    const verdict = await look(gh, headCommit(place));
    errors = verdict instanceof FailedCall ? errors + 1 : 0;
    const isEarly = verdict?.outcome === 'no_checks' && nowMs() < graceEnds;
    if (verdict && !isEarly && (errors === 0 || errors >= MAX_ERRORS_IN_A_ROW)) return verdict;
    await watch.sleep(isEarly ? Math.min(wait, graceEnds - nowMs()) : wait);
    if (watch.cut) return verdict ?? unavailable('Checks were still pending.');
    wait = Math.min(LONGEST_POLL_MS, 2 * wait);
  }
}

const json = ({ stdout }: Answer): Data | undefined => (stdout ? tryParse('gh.json', stdout) : undefined);

/** Undefined while there is more to come. The exit code cannot tell a failed check from a failed call. */
async function look(gh: Gh, commit: string | undefined): Promise<Verdict | undefined> {
  const view = await gh('pr', 'view', '--json', 'headRefOid,url');
  if (!view.ok) return new FailedCall(view);
  // Until the pull request has caught up with the push, its checks are those of the commit before.
  if (textAt(json(view), 'headRefOid') !== commit) return undefined;
  const url = textAt(json(view), 'url') ?? '';
  const answer = await gh('pr', 'checks', '--json', 'name,bucket,link,description');
  const checks = json(answer);
  if (!isList(checks) && !answer.stderr.includes('no checks reported')) return new FailedCall(answer);
  const inBucket = (bucket: string): Data[] =>
    isList(checks) ? checks.filter((check) => textAt(check, 'bucket') === bucket) : [];
  if (inBucket('pending').length > 0) return undefined;
  if (inBucket('fail').length > 0)
    return { outcome: 'failed', detail: await describeFailures(gh, inBucket('fail')) };
  const cancelled = inBucket('cancel').map((check) => textAt(check, 'name'));
  if (cancelled.length > 0) return unavailable(`Cancelled: ${cancelled.join(', ')}. ${url}`);
  return { outcome: inBucket('pass').length > 0 ? 'passed' : 'no_checks', detail: url };
}

async function describeFailures(gh: Gh, checks: readonly Data[]): Promise<string> {
  const lines = checks.map((check) =>
    ['name', 'description', 'link'].flatMap((key) => textAt(check, key) || []).join(', '),
  );
  const runs = new Set(
    checks.flatMap((check) => /\/actions\/runs\/(\d+)/.exec(textAt(check, 'link') ?? '')?.[1] ?? []),
  );
  const parts = [excerpt(lines.map((line) => `Failed: ${line}`).join('\n'))];
  for (const id of [...runs].slice(0, MAX_LOGS))
    parts.push(excerpt((await gh('run', 'view', id, '--log-failed')).stdout));
  return parts.filter(Boolean).join('\n\n');
}
