import { posix } from 'node:path';
import { archivedPhaseFolders, folderContents, phaseFolders } from '../../../planning/phase-folders';
import { findPhase, requirePhase } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { choice, optional, phaseId, text, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { blockedBy } from '../plan/order';

const find = defineVerb({
  name: 'find-phase',
  summary: "Find a phase's folder and plans",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['find-phase 2 --raw'],
  run({ phase: id }, { tree }) {
    const phase = findPhase(tree, id);
    const folder = phase?.folder;
    return {
      found: folder !== undefined,
      directory: folder?.path ?? null,
      phase_number: folder ? phase.padded : null,
      phase_name: folder?.slug ?? null,
      plans: phase?.plans.map(({ path }) => posix.basename(path)) ?? [],
      summaries: phase?.summaries.map((path) => posix.basename(path)) ?? [],
      ...(folder?.archivedIn && { archived: folder.archivedIn }),
    };
  },
  passes: ({ found }) => found,
  raw: ({ directory }) => directory ?? '',
});

const list = defineVerb({
  name: 'phases list',
  summary: 'List the phase folders, or the plans or summaries in them',
  effect: 'read',
  flags: {
    type: optional(choice('List these files instead of the folders', ['plans', 'summaries'])),
    phase: optional(phaseId('Only this phase')),
    includeArchived: toggle('Also the folders of closed milestones'),
  },
  examples: ['phases list --raw', 'phases list --type plans --phase 2'],
  run(
    { type, phase, includeArchived },
    { tree },
  ): { count: number; directories?: string[]; files?: string[]; phase_dir?: string | null } {
    if (phase) requirePhase(tree, phase);
    const folders = [...(includeArchived ? archivedPhaseFolders(tree) : []), ...phaseFolders(tree)].filter(
      ({ id }) => !phase || id === phase,
    );
    if (!type) {
      return {
        directories: folders.map(({ name, archivedIn }) => (archivedIn ? `${name} [${archivedIn}]` : name)),
        count: folders.length,
      };
    }
    const paths = folders
      .map((folder) => folderContents(tree, folder))
      .flatMap(({ plans, summaries }) => (type === 'plans' ? plans.map(({ path }) => path) : summaries));
    return {
      files: paths.map((path) => posix.basename(path)),
      count: paths.length,
      phase_dir: (phase && folders[0]?.slug) ?? null,
    };
  },
  raw: ({ directories, files }) => (directories ?? files ?? []).join('\n'),
});

const planIndex = defineVerb({
  name: 'phase-plan-index',
  summary: "Print a phase's plans, grouped into waves",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  flags: {
    failed: optional(text('Plans that failed, with commas between them; the answer names what they block')),
  },
  examples: ['phase-plan-index 2'],
  run({ phase: id, failed }, { tree }) {
    const phase = requirePhase(tree, id);
    const plans = readPhasePlans(tree, phase);
    const waves: Record<string, string[]> = {};
    for (const plan of plans) (waves[plan.wave] ??= []).push(plan.id);
    return {
      phase: phase.padded,
      plans: plans.map((plan) => ({
        id: plan.id,
        wave: plan.wave,
        autonomous: plan.autonomous,
        objective: plan.objective?.split('\n')[0] ?? null,
        depends_on: plan.dependsOn,
        files_modified: plan.filesModified,
        task_count: plan.tasks.length,
        has_summary: plan.summaryPath !== undefined,
      })),
      waves,
      incomplete: plans.filter(({ summaryPath }) => !summaryPath).map((plan) => plan.id),
      has_checkpoints: plans.some(({ autonomous }) => !autonomous),
      ...(failed && { blocked: blockedBy(phase, plans, failed.split(/[\s,]+/)).map((plan) => plan.id) }),
    };
  },
});

export const verbs = [find, list, planIndex];
