// A phase's base: the commit at which its execution began.
import { donePlanCount, type Phase } from '../../../planning/phases';
import type { Place } from '../../../platform/environment';
import { askGit, literalPath } from '../../../platform/git';
import { commitNamed, isAncestor, objectId } from '../../../platform/git-objects';
import type { ReadContext } from '../../../verb/context';
import { BASELINE_SUBJECT, baselinePath, readBaseline } from './baseline';
import { contentFingerprint } from './fingerprint';

interface Commit {
  readonly id: string;
  readonly parent: string | undefined;
  readonly subject: string;
}

const newBases = (): Map<string, string | undefined> => new Map();

/** The base of a phase that began before the first commit. */
export function emptyTree(project: Place): string {
  return objectId(project, 'tree', '');
}

/** Undefined if neither a baseline nor a plan's commit shows it. */
export function phaseBase(context: ReadContext, phase: Phase): string | undefined {
  const known = context.tree.cached(newBases);
  if (!known.has(phase.id)) known.set(phase.id, findBase(context, phase));
  return known.get(phase.id);
}

/** For a caller that knows better than the phase's own records. It holds for this reading of the tree. */
export function assumeBase({ tree }: ReadContext, phase: Phase, commit: string): void {
  tree.cached(newBases).set(phase.id, commit);
}

function findBase(context: ReadContext, phase: Phase): string | undefined {
  const { project } = context;
  const recorded = baseByBaseline(context, phase);
  const first = firstPlanCommit(context, phase);
  if (!first)
    return recorded ?? (readBaseline(context.tree, phase) ? undefined : baseByPlans(context, phase));
  // A baseline that was taken after the work had begun must not hide that work.
  if (recorded && !isAncestor(project, first.id, recorded)) return recorded;
  // A history that was cut short or squashed into one commit only seems to begin with this phase.
  const isBaseLost =
    isShallow(project) || (!recorded && readBaseline(context.tree, phase)?.base !== undefined);
  return first.parent ?? (isBaseLost ? recorded : emptyTree(project));
}

/** The base as the baseline names it, if this repository has it. */
export function recordedBase({ project, tree }: ReadContext, phase: Phase): string | undefined {
  const base = readBaseline(tree, phase)?.base;
  return base && (commitNamed(project, base) ?? (base === emptyTree(project) ? base : undefined));
}

/** A rebase or a squash moves the base, and the commit that added the baseline shows where to. */
function baseByBaseline(context: ReadContext, phase: Phase): string | undefined {
  const { project, tree } = context;
  const recorded = recordedBase(context, phase);
  const adding = firstAdding(project, [baselinePath(tree, phase)]);
  if (!adding?.parent) return recorded;
  if (adding.subject.endsWith(BASELINE_SUBJECT) || adding.parent === recorded) return adding.parent;
  const isSquash = contentFingerprint(context, adding.id) !== contentFingerprint(context, adding.parent);
  return isSquash && (!recorded || isAncestor(project, recorded, adding.parent)) ? adding.parent : recorded;
}

/** With nothing else to go by, work that has a summary began after its plans were committed. */
function baseByPlans(context: ReadContext, phase: Phase): string | undefined {
  const planned = donePlanCount(phase) > 0 ? commitOfPlans(context.project, phase) : undefined;
  const summaries = planned && firstAdding(context.project, phase.summaries);
  return planned && summaries?.id !== planned.id ? planned.id : undefined;
}

function commitOfPlans(project: Place, { plans }: Phase): Commit | undefined {
  return firstAdding(
    project,
    plans.map(({ path }) => path),
  );
}

function firstPlanCommit({ project }: ReadContext, phase: Phase): Commit | undefined {
  if (phase.plans.length === 0) return undefined;
  const commits = planCommits(project, phase, 'HEAD');
  if (commits.length === 0) return undefined;
  // An earlier milestone or another track may have used the same numbers.
  const planned = commitOfPlans(project, phase);
  if (!planned?.parent) return commits.at(-1);
  const since = new Set(askGit(project, 'rev-list', `${planned.parent}..HEAD`)?.split('\n'));
  return commits.findLast(({ id }) => since.has(id));
}

/** The commits in `range` whose subject names one of the phase's plans, newest first. */
function planCommits(project: Place, phase: Phase, range: string): (Commit & { plan: string })[] {
  const number = phase.id.replaceAll('.', '\\.0*');
  const subject = `^(feat|fix|test|refactor|perf|chore|build|style|ci)\\(0*${number}-([0-9]+[a-z]?)\\)`;
  const pattern = new RegExp(subject, 'i');
  return log(project, '-E', '-i', `--grep=${subject}`, range).flatMap((commit) => {
    const plan = pattern.exec(commit.subject)?.[2];
    return plan ? { ...commit, plan } : [];
  });
}

export function lastCommitOfEachPlan(project: Place, phase: Phase, base: string): string[] {
  const commits = planCommits(project, phase, base === emptyTree(project) ? 'HEAD' : `${base}..HEAD`);
  return [...new Map(commits.reverse().map(({ plan, id }) => [plan, id])).values()];
}

function firstAdding(project: Place, paths: readonly string[]): Commit | undefined {
  return log(project, '--diff-filter=A', '--no-renames', '--', ...paths.map(literalPath)).at(-1);
}

/** Newest first. */
function log(project: Place, ...args: string[]): Commit[] {
  const output = askGit(
    project,
    'log',
    '--topo-order',
    '--no-show-signature',
    '--format=%H%x00%P%x00%s',
    ...args,
  );
  return (output ? output.split('\n') : []).map((line) => {
    const [id = '', parents = '', subject = ''] = line.split('\0');
    return { id, parent: parents.split(' ')[0] || undefined, subject };
  });
}

function isShallow(project: Place): boolean {
  return askGit(project, 'rev-parse', '--is-shallow-repository') === 'true';
}
