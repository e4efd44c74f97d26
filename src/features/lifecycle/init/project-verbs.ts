import { foreignTree, foreignTreeError } from '../../../planning/foreign-tree';
import { donePlanCount, milestonePhases, type Phase } from '../../../planning/phases';
import { readPosition, readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { isRepository } from '../../../platform/git';
import { defineVerb } from '../../../verb/verb';
import { subjectsToConfirm } from '../next/gates';
import { hasPhaseFile } from '../progress/stage';
import { hasManifest, hasSourceCode } from './existing-code';
import { configFacts, documentFacts, milestoneFacts, modelFacts, rootFacts } from './facts';

const newProject = defineVerb({
  name: 'init new-project',
  summary: 'Print what is in this folder already, before a project is started in it',
  effect: 'read',
  tree: 'optional',
  examples: ['init new-project'],
  run(_, context) {
    const { tree, project, env } = context;
    const other = foreignTree(tree);
    if (other && !other.coexists) throw foreignTreeError(tree, other);
    const [hasCode, hasPackageFile] = [hasSourceCode(tree.files), hasManifest(tree.files)];
    const hasMap = tree.files.list(tree.path('codebase')).length > 0;
    return {
      ...rootFacts(tree),
      ...modelFacts(context, {
        researcher: 'project-researcher',
        synthesizer: 'research-synthesizer',
        roadmapper: 'roadmapper',
      }),
      ...documentFacts(tree, 'project', 'requirements', 'roadmap'),
      planning_exists: tree.exists,
      shared_with: other ? { tool: other.tool, markers: other.markers } : null,
      has_git: isRepository(project),
      has_existing_code: hasCode,
      has_package_file: hasPackageFile,
      has_codebase_map: hasMap,
      is_brownfield: hasCode || hasPackageFile,
      needs_codebase_map: (hasCode || hasPackageFile) && !hasMap,
      confirm: subjectsToConfirm(context),
      brave_search_available: Boolean(env.BRAVE_API_KEY),
    };
  },
});

function statusOf(tree: Tree, phase: Phase): 'complete' | 'in_progress' | 'researched' | 'pending' {
  if (phase.complete) return 'complete';
  if (phase.plans.length > 0) return 'in_progress';
  return hasPhaseFile(tree, phase, 'research') ? 'researched' : 'pending';
}

const progress = defineVerb({
  name: 'init progress',
  summary: 'Print what a script needs to report on the current milestone',
  effect: 'read',
  tree: 'optional',
  examples: ['init progress'],
  run(_, context) {
    const { tree } = context;
    const state = readState(tree);
    const phases = milestonePhases(tree).map((phase) => ({
      number: phase.padded,
      name: phase.name,
      directory: phase.folder?.path ?? null,
      status: statusOf(tree, phase),
      plan_count: phase.plans.length,
      summary_count: donePlanCount(phase),
      has_research: hasPhaseFile(tree, phase, 'research'),
    }));
    const current = phases.find(({ status }) => status === 'in_progress' || status === 'researched');
    return {
      ...rootFacts(tree),
      ...modelFacts(context, { executor: 'executor', planner: 'planner' }),
      ...milestoneFacts(tree),
      ...documentFacts(tree, 'project', 'roadmap', 'state'),
      ...configFacts(tree),
      phases,
      phase_count: phases.length,
      completed_count: phases.filter(({ status }) => status === 'complete').length,
      in_progress_count: phases.filter(({ status }) => status === 'in_progress').length,
      current_phase: current ?? null,
      next_phase: phases.find(({ status }) => status === 'pending') ?? null,
      paused_at: (state && readPosition(state).pausedAt) ?? null,
      has_work_in_progress: current !== undefined,
    };
  },
});

export const verbs = [newProject, progress];
