// A milestone from its start, through its audit, to tidying up after it.
import { spell } from '../../../content/spelling';
import { PanError, UsageError } from '../../../error';
import { setting } from '../../../planning/config';
import { archivedVersions, findPart } from '../../../planning/milestone-archive';
import { openMilestoneEdits } from '../../../planning/roadmap/milestone-edit';
import { versionKey } from '../../../planning/roadmap/milestones';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { editState, withActivity, withField, withProgress } from '../../../planning/state/edit';
import { hasMarkdownState } from '../../../planning/state/totals';
import type { EditableTree } from '../../../planning/tree';
import type { ReadContext } from '../../../verb/context';
import { integer, many, optional, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { nextMove } from '../next/decide';
import { subjectsToConfirm } from '../next/gates';
import { auditMilestone } from '../next/milestones';
import { wrongMoment } from '../prepare/moment';
import { lastShippedVersion, milestoneAtHand, versionParam } from './at-hand';
import { auditStanding, auditSubject, milestoneDebt, recordAudit } from './audit';
import { archiveFolders } from './complete';
import { addMendingPhase } from './mend';
import { type MilestoneScope, milestoneScope, unfinishedWork } from './scope';

const named = {
  version: optional({ ...versionParam, summary: 'The milestone; by default the one being built' }),
};

/** A project without a roadmap is told to make one, rather than that a file is missing. */
function scopeOf(context: ReadContext, version: string | undefined): MilestoneScope {
  const { action, reason } = nextMove(context, undefined, undefined);
  if (action === 'new_project') throw wrongMoment(context, 'no_roadmap', reason);
  return milestoneAtHand(context.tree, version);
}

const status = defineVerb({
  name: 'milestone status',
  summary: 'Say how near a milestone is to shipping: what is unfinished, its audit, its gaps and its debt',
  effect: 'read',
  args: named,
  examples: ['milestone status', 'milestone status v1.1'],
  run({ version }, context) {
    const { tree } = context;
    const scope = scopeOf(context, version);
    const { state, path, gaps } = auditStanding(context, scope);
    const { deferred_count, open_count } = milestoneDebt(tree, scope);
    const open = scope.phases.filter(({ complete }) => !complete);
    const previous = lastShippedVersion(tree);
    const { command = '/pan:progress' } = {
      ...nextMove(context, undefined, undefined),
      ...auditMilestone(context, scope.version),
    };
    return {
      version: scope.version,
      name: scope.name ?? null,
      stage: scope.isArchived
        ? 'shipped'
        : scope.phases.length === 0
          ? 'empty'
          : open.length > 0
            ? 'building'
            : 'built',
      phases: scope.phases.map(({ number, name, complete }) => ({ number, name, complete })),
      unfinished: scope.isArchived || scope.phases.length === 0 ? [] : unfinishedWork(tree, scope),
      audit: state,
      audit_path: path,
      gaps,
      lesser_findings: deferred_count + open_count,
      previous: previous
        ? {
            version: previous,
            requirements_path: findPart(tree, previous, 'requirements') ?? null,
            audit_path: findPart(tree, previous, 'milestone-audit') ?? null,
          }
        : null,
      project_path: tree.documentPath('project'),
      requirements_path: tree.documentPath('requirements'),
      confirm: [
        ...subjectsToConfirm(context),
        ...(setting(tree, 'safety.always_confirm_destructive') ? ['destructive'] : []),
      ],
      command: spell(command),
    };
  },
  raw: ({ stage }) => stage,
});

const audit = defineVerb({
  name: 'milestone audit',
  summary:
    "Complete the integration checker's report with what the books show, give it its status, and commit it",
  effect: 'write',
  args: named,
  examples: ['milestone audit v1.0'],
  orchestrate({ version }, context) {
    const scope = scopeOf(context, version);
    if (scope.isArchived || scope.phases.length === 0 || scope.phases.some(({ complete }) => !complete))
      throw wrongMoment(context, 'milestone_not_built', auditMilestone(context, scope.version).reason);
    const subject = auditSubject(context, scope);
    const recorded = context.transact((tree) =>
      recordAudit(tree, milestoneScope(tree, scope.version), subject),
    );
    return {
      ...recorded,
      ...commitBookkeeping(context, `docs: audit milestone ${scope.version}`, [recorded.path]),
    };
  },
});

const mend = defineVerb({
  name: 'milestone mend',
  summary: "Add a phase that closes some of the audit's gaps, and commit it",
  effect: 'write',
  args: { name: words("The phase's name") },
  flags: {
    gaps: many(integer('The numbers that "milestone status" gives them', 1)),
    goal: text('What is true when the phase is done'),
    milestone: named.version,
  },
  examples: ["milestone mend 'Returns free the shelf' --goal 'A returned book can be lent again' --gaps 1 3"],
  orchestrate({ name, goal, gaps: numbers, milestone }, context) {
    const { gaps, path } = auditStanding(context, scopeOf(context, milestone));
    if (gaps.length === 0) throw wrongMoment(context, 'no_gaps', 'No audit lists any gaps.');
    const unknown = numbers.find((number) => number > gaps.length);
    if (unknown)
      throw new UsageError(`${path} has no gap ${unknown}.`, `Give numbers from 1 to ${gaps.length}.`);
    const chosen = gaps.filter(({ number }) => numbers.includes(number));
    const phase = context.transact((tree) => addMendingPhase(tree, { name, goal }, chosen));
    return {
      phase: phase.number,
      name: phase.name,
      gaps: chosen.map(({ number }) => number),
      ...commitBookkeeping(context, `docs: add phase ${phase.number} for the audit's gaps`),
    };
  },
});

function startMilestone(tree: EditableTree, version: string, name: string, goal: string): void {
  const roadmap = requireRoadmap(tree);
  const listed = roadmap.milestones.find(
    (milestone) => versionKey(milestone.version) === versionKey(version),
  );
  if (listed?.status === 'shipped' || findPart(tree, version, 'roadmap')) {
    throw new PanError('milestone_shipped', `${version} has shipped already.`, {
      remedy: 'Give the new milestone a later version.',
    });
  }
  if (!listed) tree.edit(roadmap, openMilestoneEdits(roadmap, { version, name, goal }));
  if (hasMarkdownState(tree))
    editState(
      tree,
      withField('status', 'Planning the milestone'),
      withField('current focus', `Milestone ${version}`),
      withProgress(0),
      ...withActivity(`Started milestone ${version}`),
    );
}

const start = defineVerb({
  name: 'milestone start',
  summary: 'Open the next milestone in the roadmap, once the last has shipped, and commit the planning tree',
  effect: 'write',
  args: { version: versionParam },
  flags: { name: words('Its name'), goal: text('What it is for, in a sentence') },
  examples: ["milestone start v1.1 --name 'Fines' --goal 'Late books cost their borrowers something'"],
  orchestrate({ version, name, goal }, context) {
    const atHand = scopeOf(context, undefined);
    if (atHand.phases.length > 0 && !atHand.isArchived)
      throw wrongMoment(context, 'milestone_open', `${atHand.version} has not shipped yet.`);
    if (atHand.inRoadmap && !atHand.isArchived && versionKey(atHand.version) !== versionKey(version)) {
      throw new PanError(
        'milestone_open',
        `The roadmap already has ${atHand.version} as the next milestone.`,
        {
          remedy: `Start ${atHand.version}, or change its version in the roadmap.`,
        },
      );
    }
    context.transact((tree) => startMilestone(tree, version, name, goal));
    return {
      started: true,
      version,
      ...commitBookkeeping(context, `docs: start milestone ${version}`, [context.tree.root.treeDir]),
    };
  },
});

const cleanup = defineVerb({
  name: 'milestone cleanup',
  summary: "Move the folders of shipped milestones' phases into the archive, and commit",
  effect: 'write',
  flags: { apply: toggle('Move them; without this it only previews') },
  examples: ['milestone cleanup', 'milestone cleanup --apply'],
  previews: ({ apply }) => !apply,
  orchestrate(_, context) {
    const moved = context.transact((tree) =>
      archivedVersions(tree).flatMap((version) => {
        if (!findPart(tree, version, 'roadmap')) return [];
        const phases = milestoneScope(tree, version).phases.filter(
          ({ complete, folder }) => complete && folder,
        );
        archiveFolders(tree, version, phases);
        return phases.map(({ folder }) => ({ milestone: version, folder: folder?.name }));
      }),
    );
    return { moved, ...commitBookkeeping(context, 'docs: archive the phases of shipped milestones') };
  },
  short: ({ moved, commit }) => ({ moved, commit }),
});

export const verbs = [status, audit, mend, start, cleanup];
