import { PanError } from '../../../error';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import {
  donePlanCount,
  findPhase,
  phaseDetails,
  phaseFilePath,
  requirePhase,
} from '../../../planning/phases';
import { planProgressEdits } from '../../../planning/roadmap/edit';
import { requireRoadmap } from '../../../planning/roadmap/roadmap';
import { estimateTokens } from '../../../text/wording';
import { phaseId, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { progressStatus } from '../progress/stage';
import { sliceText } from './slice';
import { submitRoadmap } from './submit';

const slice = defineVerb({
  name: 'roadmap slice',
  summary: 'Print what one phase needs of the roadmap and the requirements',
  effect: 'write',
  args: { phase: phaseId('The phase') },
  flags: { write: toggle("Save it in the phase's folder instead of printing it") },
  examples: ['roadmap slice 2 --raw'],
  orchestrate({ phase: id, write }, { tree, transact }) {
    requireRoadmap(tree);
    const phase = findPhase(tree, id);
    if (!write && !phase) return { found: false, phase_number: id };
    const found = phase ?? requirePhase(tree, id);
    const content = sliceText(tree, found);
    const facts = {
      found: true,
      phase_number: found.number,
      requirement_ids: phaseRequirementIds(tree, found),
      depends_on: phaseDetails(tree, found).dependsOn,
      tokens: estimateTokens(content),
    };
    if (!write) return { ...facts, content };
    return transact((editable) => {
      const fresh = requirePhase(editable, id);
      const path = phaseFilePath(editable, fresh, 'roadmap-slice');
      editable.files.write(path, sliceText(editable, fresh));
      return { ...facts, path };
    });
  },
  raw: (result) => ('path' in result ? result.path : 'content' in result ? result.content : ''),
});

const updatePlanProgress = defineVerb({
  name: 'roadmap update-plan-progress',
  summary: "Bring a phase's plan boxes and counts up to date with the disk; it never closes the phase",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['roadmap update-plan-progress 2'],
  run({ phase: id }, { tree }) {
    const [roadmap, phase] = [requireRoadmap(tree), requirePhase(tree, id)];
    if (!phase.inRoadmap || phase.plans.length === 0) {
      const [code, lack] = phase.inRoadmap
        ? ['no_plans', 'has no plans']
        : ['phase_not_in_roadmap', 'is not in the roadmap'];
      throw new PanError(code, `Phase ${id} ${lack}, so there is no progress to record.`, {
        remedy: `Run /pan:progress to see what comes next.`,
        data: { updated: false },
      });
    }
    tree.edit(roadmap, planProgressEdits(roadmap, phase));
    return {
      updated: true,
      phase: phase.number,
      plan_count: phase.plans.length,
      summary_count: donePlanCount(phase),
      status: progressStatus(phase),
      complete: phase.complete,
    };
  },
  raw: ({ summary_count, plan_count, status }) => `${summary_count}/${plan_count} ${status}`,
});

const submit = defineVerb({
  name: 'roadmap submit',
  summary: 'Check a roadmap against the requirements, fill in its tables and the state, and commit',
  effect: 'write',
  examples: ['roadmap submit'],
  orchestrate(_, context) {
    const submitted = context.transact(submitRoadmap);
    return {
      ...submitted,
      ...commitBookkeeping(context, `docs: write the roadmap`, [context.tree.root.treeDir]),
    };
  },
});

export const verbs = [slice, updatePlanProgress, submit];
