import { allPhases, donePlanCount, findPhase, openPhases, phaseDetails } from '../../../planning/phases';
import { measureProgress } from '../../../planning/progress';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { readPhaseOutline } from '../../../planning/roadmap/sections';
import { phaseId } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { diskStatus, hasPhaseFile } from '../progress/stage';
import { sectionText } from './slice';

const analyze = defineVerb({
  name: 'roadmap analyze',
  summary: 'List the phases, with what is on disk for each',
  effect: 'read',
  examples: ['roadmap analyze'],
  run(_, { tree }) {
    const roadmap = requireRoadmap(tree);
    const withFolders = new Map(allPhases(tree).map((phase) => [phase.inRoadmap, phase]));
    const phases = roadmap.phases.flatMap((inRoadmap) => withFolders.get(inRoadmap) ?? []);
    const open = openPhases(tree);
    const undetailed = phases.filter(
      ({ inRoadmap, complete, setAside }) => !inRoadmap?.section && !complete && !setAside,
    );
    const numbers = new Set<string>();
    const repeated = phases.filter(({ id }) => numbers.size === numbers.add(id).size);
    return {
      ...tree.describeRoot(),
      milestones: roadmap.milestones.map(({ version, name, status, lines }) => ({
        heading: (lines.find(({ kind }) => kind === 'heading') ?? lines[0])?.text,
        version,
        name: name ?? null,
        status: status ?? null,
      })),
      phases: phases.map((phase) => {
        const section = phase.inRoadmap?.section;
        const { goal, dependsOnField, dependsOn = [] } = section ? readPhaseOutline(roadmap, section) : {};
        return {
          number: phase.number,
          name: phase.name,
          goal: goal ?? null,
          depends_on: dependsOnField?.value || null,
          depends_on_phases: dependsOn,
          plan_count: phase.plans.length,
          summary_count: donePlanCount(phase),
          has_context: hasPhaseFile(tree, phase, 'context'),
          has_research: hasPhaseFile(tree, phase, 'research'),
          disk_status: diskStatus(tree, phase),
          roadmap_complete: phase.inRoadmap?.ticked ?? false,
          complete: phase.complete,
          milestone: phase.inRoadmap?.milestone?.version ?? null,
          set_aside: phase.setAside ?? null,
        };
      }),
      phase_count: phases.length,
      completed_phases: phases.filter(({ complete }) => complete).length,
      total_plans: phases.reduce((sum, { plans }) => sum + plans.length, 0),
      total_summaries: phases.reduce((sum, phase) => sum + donePlanCount(phase), 0),
      progress_percent: measureProgress(tree).percent,
      current_phase: open.find(({ plans }) => plans.length > 0)?.number ?? null,
      next_phase: open.find(({ plans }) => plans.length === 0)?.number ?? null,
      missing_phase_details: undetailed.length > 0 ? undetailed.map(({ number }) => number) : null,
      repeated_numbers: [...new Set(repeated.map(({ number }) => number))],
    };
  },
});

const getPhase = defineVerb({
  name: 'roadmap get-phase',
  summary: "Print one phase's goal, success criteria and section",
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['roadmap get-phase 2'],
  run({ phase: id }, { tree }) {
    requireRoadmap(tree);
    const phase = findPhase(tree, id);
    if (!phase?.inRoadmap) return { found: false, phase_number: id };
    const { goal, successCriteria } = phaseDetails(tree, phase);
    return {
      found: true,
      phase_number: phase.number,
      phase_name: phase.name,
      goal: goal ?? null,
      success_criteria: successCriteria,
      section: sectionText(tree, phase) ?? null,
    };
  },
  passes: ({ found }) => found,
  raw: ({ section }) => section ?? '',
});

export const verbs = [analyze, getPhase];
