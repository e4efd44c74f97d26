// A mission is a phase that is taken from its plans to a merge request, in a worktree of its own.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { setting } from '../../../planning/config';
import { toPhaseId } from '../../../planning/phase-id';
import { type Phase, requirePhase } from '../../../planning/phases';
import { notesPath } from '../../../planning/shared-ledgers';
import { exists, writeFile } from '../../../platform/files';
import { askGit, git, literalPath } from '../../../platform/git';
import { runShell } from '../../../platform/processes/shell';
import { preparePrivateFolder, privatePath } from '../../../store/store';
import type { ReadContext } from '../../../verb/context';
import {
  branchTip,
  changeWithGit,
  requireBranch,
  requireHead,
  requireNoOperation,
  someNames,
} from '../../repo/checkout';
import { redact } from '../../repo/redaction';
import { workingChanges } from '../../repo/working-changes';
import {
  createWorktree,
  missionBranch,
  planWorktree,
  TASK_PREFIX,
  taskWorktrees,
  worktreesFolder,
} from '../../repo/worktrees';
import { independentPhases } from '../../team/ci/matrix';
import { contextIn } from '../../team/landing/trial';
import type { Run } from './run';

export interface Mission {
  readonly phase: Phase;
  /** Null for a phase that is built in the user's own checkout. */
  readonly branch: string | null;
  /** The project as the mission has it. Undefined until its worktree is ready. */
  readonly site: ReadContext | undefined;
}

const READY_MARK = 'equipped';
const SETUP_MS = 15 * 60_000;
const INSTALLED = ['node_modules', '.venv', 'venv', 'vendor'];

/** The same project in another checkout. It may lie below its repository's root. */
export function siteAt(context: ReadContext, checkout: string): ReadContext {
  const dir = join(checkout, git(context.project, 'rev-parse', '--show-prefix'), '.');
  return contextIn(context, { dir, env: context.env });
}

function checkoutOf({ project }: ReadContext, branch: string): string | undefined {
  return taskWorktrees(project).find((one) => one.branch === branch && exists(one.worktree_path))
    ?.worktree_path;
}

function missionOf(context: ReadContext, phase: Phase): Mission {
  const branch = missionBranch(phase);
  const checkout = checkoutOf(context, branch);
  const site = checkout === undefined ? undefined : siteAt(context, checkout);
  return { phase, branch, site: site && exists(privatePath(site.store, READY_MARK)) ? site : undefined };
}

/** A phase that needs another's work waits until a person has merged it. */
export function missionsOf(context: ReadContext, run: Run): { missions: Mission[]; waiting: string[] } {
  const named = (number: string): Phase => requirePhase(context.tree, toPhaseId(number));
  if (run.kind === 'hierarchical')
    return { missions: [{ phase: named(run.phase ?? ''), branch: null, site: context }], waiting: [] };
  const { jobs, waiting } = independentPhases(context.tree, Infinity);
  return {
    missions: jobs
      .filter(({ phase }) => (run.phase ?? phase) === phase)
      .map(({ phase }) => missionOf(context, named(phase))),
    waiting: waiting.filter((why) => run.phase === null || why.startsWith(`Phase ${run.phase} `)),
  };
}

/** The branch that the campaign is for. A worktree has only what is committed, so the plan must be. */
export function requireCampaignBase({ project, tree }: ReadContext): string {
  requireHead(project);
  requireNoOperation(project);
  const branch = requireBranch(project);
  if (branch.startsWith(TASK_PREFIX))
    throw new PanError(
      'inside_mission',
      `${branch} is a mission's branch, and no campaign starts inside another.`,
      {
        remedy: 'Run this in the main checkout.',
      },
    );
  if (
    !setting(tree, 'commit_docs') ||
    askGit(project, 'check-ignore', '--no-index', '--', tree.documentPath('roadmap'))
  )
    throw new PanError(
      'plan_not_in_git',
      'This project keeps its plan out of git, so a worktree would not have it.',
      {
        remedy: 'Build in this checkout instead: /pan:exec-phase --hierarchical, or /pan:autodev.',
      },
    );
  const plan = [
    ...['phases', 'codebase', 'config.json'].map((name) => tree.path(name)),
    notesPath(tree.root),
    // The state holds the decisions that bind every agent.
    ...(['project', 'requirements', 'roadmap', 'state'] as const).map((name) => tree.documentPath(name)),
  ];
  const unsaved = workingChanges(project, plan).map(({ path }) => path);
  if (unsaved.length > 0)
    throw new PanError(
      'uncommitted_changes',
      `No worktree would have the changes in ${someNames(unsaved)}.`,
      {
        remedy: 'Commit them: pan-tools commit "docs: prepare the campaign"',
      },
    );
  // Linking them in would have the tests run this checkout's own packages in place of the mission's.
  const installed = INSTALLED.find(
    (name) => exists(join(project.dir, name)) && !git(project, 'ls-files', '--', literalPath(name)),
  );
  if (installed && setting(tree, 'army.setup_command') === null)
    throw new PanError(
      'setup_unknown',
      `A new worktree has no ${installed}, and PAN does not know how to install it.`,
      {
        remedy: `Name the command, or "" for none, and commit: pan-tools config-set army.setup_command 'npm ci'`,
      },
    );
  return branch;
}

/** Gives the phase its worktree, and runs the setup command there. A second call goes on from where one failed. */
export async function equip(context: ReadContext, phase: Phase, base: string): Promise<string> {
  const { project, tree } = context;
  const branch = missionBranch(phase);
  const existing = checkoutOf(context, branch);
  const path = existing ?? join(worktreesFolder(project), branch.slice(TASK_PREFIX.length));
  if (!branchTip(project, branch))
    createWorktree(project, { ...planWorktree(project, branch, { base, path }), branch });
  else if (!existing) changeWithGit(project, 'worktree', 'add', '--quiet', '--force', '--', path, branch);

  const site = siteAt(context, path);
  const command = setting(tree, 'army.setup_command');
  const ran = command ? await runShell(site.project, command, { timeoutMs: SETUP_MS }) : undefined;
  if (ran && ran.exit !== 0)
    throw new PanError(
      'setup_failed',
      `"${command}" ${ran.ending === 'timed_out' ? 'timed out' : 'failed'} in ${site.dir}.`,
      {
        remedy: 'Mend army.setup_command, and run this again.',
        data: { output: redact(ran.output.slice(-2000), context.env) },
      },
    );
  preparePrivateFolder(site.store);
  writeFile(privatePath(site.store, READY_MARK), '');
  return site.dir;
}
