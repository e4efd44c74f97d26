import { setting } from '../../../planning/config';
import { currentMilestone } from '../../../planning/current-milestone';
import { archivedVersions } from '../../../planning/milestone-archive';
import { nextWholeNumber } from '../../../planning/phase-numbers';
import { milestonePhases, openPhases } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { defineVerb } from '../../../verb/verb';
import { allTracks, sweepSettled } from '../all-tracks';
import { documentFacts, type Facts, milestoneFacts, modelFacts, rootFacts } from '../init/facts';

function milestoneOperation(tree: Tree): Facts {
  const milestone = currentMilestone(tree);
  const [phases, open] = [milestonePhases(tree), openPhases(tree)];
  const archived = archivedVersions(tree);
  return {
    ...rootFacts(tree),
    ...milestoneFacts(tree),
    milestone_status: milestone?.status ?? null,
    milestone_basis: milestone?.basis ?? null,
    milestone_ambiguous: (milestone?.candidates.length ?? 0) > 1,
    milestone_candidates: milestone?.candidates ?? [],
    phase_count: phases.length,
    completed_phases: phases.length - open.length,
    all_phases_complete: phases.length > 0 && open.length === 0,
    open_phases: open.map(({ number }) => number),
    archived_milestones: archived,
    archive_count: archived.length,
    ...documentFacts(tree, 'project', 'roadmap', 'state'),
    archive_exists: tree.files.kind(tree.path('milestones')) === 'folder',
    phases_dir_exists: tree.files.kind(tree.path('phases')) === 'folder',
  };
}

const milestoneOp = defineVerb({
  name: 'init milestone-op',
  summary: 'Print the current milestone, how it was decided, and how far it is',
  effect: 'read',
  tree: 'optional',
  flags: { allTracks },
  examples: ['init milestone-op', 'init milestone-op --all-tracks'],
  run(input, context) {
    if (!input.allTracks) return milestoneOperation(context.tree);
    const sweep = sweepSettled(context, milestoneOperation);
    const ambiguous = sweep.tracks.filter((facts) => facts.milestone_ambiguous);
    return { ...sweep, ambiguous_tracks: ambiguous.map((facts) => facts.track ?? facts.planning_root) };
  },
});

const newMilestone = defineVerb({
  name: 'init new-milestone',
  summary: 'Print what is needed to start the next milestone',
  effect: 'read',
  tree: 'optional',
  examples: ['init new-milestone'],
  run(_, context) {
    const { tree } = context;
    const milestone = currentMilestone(tree);
    return {
      ...rootFacts(tree),
      ...modelFacts(context, {
        researcher: 'project-researcher',
        synthesizer: 'research-synthesizer',
        roadmapper: 'roadmapper',
      }),
      research_enabled: setting(tree, 'workflow.research'),
      current_milestone: milestone?.version ?? null,
      current_milestone_name: milestone?.name ?? null,
      current_milestone_status: milestone?.status ?? null,
      open_phases: openPhases(tree).map(({ number }) => number),
      next_phase_number: Number(nextWholeNumber(tree)),
      ...documentFacts(tree, 'project', 'requirements', 'roadmap', 'state'),
    };
  },
});

export const verbs = [milestoneOp, newMilestone];
