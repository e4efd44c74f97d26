import { join, resolve } from 'node:path';
import { PanError } from '../../error';
import { requirePhase } from '../../planning/phases';
import { today } from '../../platform/clock';
import { exists, readText, realPath } from '../../platform/files';
import { askGit } from '../../platform/git';
import { optional, phaseId, text, toggle, words } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { start } from '../lifecycle/next/move';
import { branchTip, requireRepository, someNames } from '../repo/checkout';
import {
  allWorktrees,
  createWorktree,
  deleteBranch,
  isKeptElsewhere,
  planWorktree,
  removeWorktree,
  uncommittedIn,
  whyInUse,
} from '../repo/worktrees';
import { siteAt } from './army/missions';
import { inWorktree } from './army/orders';
import { parseComparison, renderComparison } from './whatif/comparison';
import { COMPARISON_FILE, scenarioOf, startingPoint, trialSize, WHATIF_PREFIX } from './whatif/scenario';

const args = { phase: phaseId('The phase'), scenario: words('What is to be different') };

const prepare = defineVerb({
  name: 'whatif prepare',
  summary: 'Make a throwaway worktree in which to try a phase another way',
  effect: 'external',
  args,
  examples: ['whatif prepare 2 "keep loans in SQLite"'],
  orchestrate({ phase: id, scenario: said }, context) {
    const { tree, project, dryRun } = context;
    const phase = requirePhase(tree, id);
    const { slug, branch } = scenarioOf(phase, said);
    if (branchTip(project, branch))
      throw new PanError('worktree_exists', `That scenario is being tried already, on ${branch}.`, {
        remedy: `Word it differently, or discard that trial: pan-tools whatif cleanup --branch ${branch} --force`,
      });
    const worktree = planWorktree(project, branch, {
      base: startingPoint(context, phase),
      prefix: WHATIF_PREFIX,
    });
    if (!dryRun) createWorktree(project, worktree);
    const site = siteAt(context, worktree.worktree_path);
    const task = [
      `Try phase ${phase.number} another way: ${JSON.stringify(said)}.`,
      `The phase as planned and built is in ${project.dir}, which you only read.`,
      inWorktree(site),
      `Write your comparison to ${join(site.dir, COMPARISON_FILE)}. Only the next call takes no --cwd.`,
    ].join(' ');
    return {
      phase: phase.number,
      phase_name: phase.name,
      scenario: said,
      slug,
      worktree,
      agent: start(context, 'counterfactual', task, phase.number),
    };
  },
});

const report = defineVerb({
  name: 'whatif report',
  summary: 'Write what a trial found to counterfactuals/ in the plan',
  effect: 'write',
  args,
  flags: {
    comparison: optional(text(`The findings, as JSON (default: ${COMPARISON_FILE} in the trial's worktree)`)),
  },
  examples: ['whatif report 2 "keep loans in SQLite"'],
  orchestrate({ phase: id, scenario: said, comparison: given }, context) {
    const { tree, project } = context;
    const scenario = scenarioOf(requirePhase(tree, id), said);
    const tip = branchTip(project, scenario.branch);
    const worktree = tip
      ? allWorktrees(project).find(
          ({ branch, worktree_path: path }) => branch === scenario.branch && exists(path),
        )
      : undefined;
    const site = worktree && siteAt(context, worktree.worktree_path);
    const comparison = parseComparison(given ?? (site && readText(join(site.dir, COMPARISON_FILE))));
    const base = tip && askGit(project, 'merge-base', 'HEAD', tip);
    const facts = [
      `Written: ${today()}`,
      site && base
        ? `Tried from ${base.slice(0, 12)} on \`${scenario.branch}\` at ${tip.slice(0, 12)}: ${trialSize(site, base) || 'no tracked file changed'}`
        : 'No trial was found to measure',
    ];
    const file = tree.path('counterfactuals', `${scenario.phase.padded}-${scenario.slug}.md`);
    context.transact(({ files }) => files.write(file, renderComparison(scenario, comparison, facts)));
    return { written: !context.dryRun, file };
  },
  raw: ({ file }) => file,
});

const cleanup = defineVerb({
  name: 'whatif cleanup',
  summary: "Remove a trial's worktree and branch. One that holds work goes only with --force",
  effect: 'destructive',
  tree: 'optional',
  flags: {
    worktree: optional(text('Its folder')),
    branch: optional(text('Its branch; either is enough')),
    force: toggle('Discard what was built there'),
  },
  examples: ['whatif cleanup --branch pan-whatif/02-keep-loans-in-sqlite --force'],
  orchestrate({ worktree: folder, branch: named, force }, { project, dir, dryRun }) {
    requireRepository(project);
    const worktree = allWorktrees(project)
      .slice(1)
      .find((one) =>
        folder ? realPath(one.worktree_path) === realPath(resolve(dir, folder)) : one.branch === named,
      );
    const branch = named ?? worktree?.branch ?? '';
    const tip = branch.startsWith(WHATIF_PREFIX) ? branchTip(project, branch) : undefined;
    if (!tip || (folder && worktree?.branch !== branch))
      throw new PanError('worktree_not_found', 'Those do not name the worktree and branch of one what-if.', {
        remedy: `Give the --worktree or --branch that "whatif prepare" printed. Only ${WHATIF_PREFIX} branches are removed.`,
      });
    const unsaved = worktree && !force ? uncommittedIn(project, worktree) : [];
    const inUse = worktree && whyInUse(project, worktree);
    if (inUse || unsaved.length > 0)
      throw new PanError(
        'worktree_in_use',
        `Nothing was removed: ${inUse ?? `it has uncommitted changes in ${someNames(unsaved)}`}.`,
        {
          remedy: inUse
            ? 'Run this from the main checkout, with the worktree unlocked.'
            : 'Pass --force to discard them.',
        },
      );
    const hasWork = !isKeptElsewhere(project, branch);
    if (!dryRun && worktree) removeWorktree(project, worktree);
    if (!dryRun && (force || !hasWork)) deleteBranch(project, branch);
    const warning = force
      ? `To get the trial's commits back: git branch ${branch} ${tip}`
      : `${branch} has commits of its own, so the branch is kept.`;
    return { removed: !dryRun, warnings: hasWork ? [warning] : [] };
  },
});

export const verbs = [prepare, report, cleanup];
