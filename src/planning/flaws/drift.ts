// Bookkeeping that lags the disk. No edit here closes a phase, unticks a box or lowers a count.
import { unlessDamaged } from '../../error';
import type { Edit } from '../../text/edits';
import { groupBy } from '../../text/groups';
import { plainLabel, spanOf } from '../../text/markdown';
import { setCell } from '../../text/tables';
import type { PhaseId } from '../phase-id';
import { allPhases, donePlanCount, type Phase, phaseDetails } from '../phases';
import { requirementKey } from '../requirement-ids';
import { completionEdits, readRequirements, type Requirement } from '../requirements';
import { planProgressEdits } from '../roadmap/edit';
import { leadingMarker } from '../roadmap/markers';
import { readRoadmap, type Roadmap } from '../roadmap/roadmap';
import type { Tree } from '../tree';
import { readPhaseVerification } from '../verification';
import { at, type Flaw } from './flaw';

/** A tick may be anyone's. It is trusted only beside what the gate asks for: every summary, and a pass. */
function isProved(tree: Tree, phase: Phase): boolean {
  const isExecuted = phase.plans.length > 0 && donePlanCount(phase) === phase.plans.length;
  return (
    phase.complete &&
    isExecuted &&
    unlessDamaged(() => readPhaseVerification(tree, phase))?.status === 'passed'
  );
}

/** Any other word, such as "Blocked" or "Partial", is somebody's judgement. */
const isRoutine = (status: string): boolean =>
  /^(?:not started|pending|planned|in[ -]progress|[-–—])?$/.test(plainLabel(status));

const isShipped = ({ inRoadmap }: Phase): boolean => inRoadmap?.milestone?.status === 'shipped';

/** Of two unshipped phases with one number, nobody can say whose the files are, so both are left out. */
function phasesByNumber(tree: Tree): Map<PhaseId, Phase> {
  const named = allPhases(tree).filter(({ inRoadmap }) => inRoadmap);
  const sure = new Map<PhaseId, Phase>();
  for (const [id, group] of groupBy(named, (phase) => phase.id)) {
    const [phase, rival] = group.length > 1 ? group.filter((other) => !isShipped(other)) : group;
    if (phase && !rival) sure.set(id, phase);
  }
  return sure;
}

export function roadmapDrift(tree: Tree): Flaw[] {
  const roadmap = readRoadmap(tree);
  if (!roadmap) return [];
  const live = [...tree.cached(phasesByNumber).values()].filter(
    (phase) => !phase.setAside && !isShipped(phase),
  );
  return live.flatMap((phase) => [...laggingPlans(roadmap, phase), ...disagreeingRow(tree, roadmap, phase)]);
}

function laggingPlans(roadmap: Roadmap, phase: Phase): Flaw[] {
  const done = donePlanCount(phase);
  const { section, row } = phase.inRoadmap ?? {};
  if (done === 0) return [];
  // A count of more plans than there are files speaks of plans that the disk cannot answer for.
  const isBehind = (text: string): boolean => {
    const [, shown, planned] = /^(\d+)\/(\d*)/.exec(text) ?? [];
    return Number(shown) < done && Number(planned) <= phase.plans.length;
  };
  const { start, end } = spanOf(roadmap, section ?? { from: 0, to: 0 });
  const isUnstarted = !phase.complete && /^not started$/i.test(row?.status?.text ?? '');
  if (!isUnstarted && !isBehind(row?.plans?.text ?? '') && !roadmap.source.slice(start, end).includes('[ ]'))
    return [];
  const isLag = (edit: Edit): boolean => {
    const old = roadmap.source.slice(edit.start, edit.end);
    return edit.start === row?.status?.start
      ? isUnstarted
      : (edit.text === 'x' && old === ' ') || isBehind(old);
  };
  const edits = planProgressEdits(roadmap, phase).filter(isLag);
  const hasTwins = new Set(phase.plans.map(({ id }) => id.toLowerCase())).size < phase.plans.length;
  if (edits.length === 0 || hasTwins) return [];
  return [
    {
      ...at(roadmap, section?.heading ?? row?.line),
      problem: `Phase ${phase.number} has summaries for ${done} of its ${phase.plans.length} plans, and the roadmap shows fewer.`,
      remedy: `Run "pan-tools roadmap update-plan-progress ${phase.number}".`,
      edits,
    },
  ];
}

function disagreeingRow(tree: Tree, roadmap: Roadmap, phase: Phase): Flaw[] {
  const { row, item } = phase.inRoadmap ?? {};
  if (!row?.status || !item) return [];
  const status = row.status.text;
  const disagrees = phase.complete
    ? /[a-z]/i.test(status) && isRoutine(status)
    : leadingMarker(status) === 'done';
  if (!disagrees) return [];
  return [
    {
      ...at(roadmap, row.line),
      problem: `The box of phase ${phase.number} is ${phase.complete ? 'ticked' : 'not ticked'}, but its row says "${status}".`,
      remedy: `If the phase is finished, run "pan-tools phase complete ${phase.number}"; if not, mend the ${phase.complete ? 'box' : 'row'}.`,
      edits: isProved(tree, phase) ? [setCell(row.status, 'Complete')] : undefined,
    },
  ];
}

/** Requirements that are still open, though every phase that has to deliver them is complete. */
export function requirementDrift(tree: Tree): Flaw[] {
  const requirements = readRequirements(tree);
  const open = [...(requirements?.byKey.values() ?? [])].filter(isOpen);
  if (!requirements || open.length === 0) return [];
  const delivered = open.flatMap((requirement) => {
    const phases = deliveringPhases(tree, requirement);
    const isDelivered = phases.every((phase): phase is Phase => phase?.complete === true);
    return isDelivered && phases.length > 0 ? { requirement, phases } : [];
  });
  const byPhases = groupBy(delivered, ({ phases }) => phases.map(({ number }) => number).join(' and '));
  return [...byPhases].map(([numbers, group]) => {
    const { requirement: first, phases = [] } = group[0] ?? {};
    const ids = group.map(({ requirement }) => requirement.id).join(', ');
    const isSure = phases.every((phase) => isProved(tree, phase));
    return {
      ...at(requirements, ((first?.complete ? undefined : first?.item) ?? first?.rows[0])?.line),
      problem: `Phase ${numbers} is marked complete, but a box or a traceability row is still open for ${ids}.`,
      remedy: isSure
        ? `Run "pan-tools requirements mark-complete ${ids}".`
        : `No passed verification covers that phase's plans. Verify it, then run "pan-tools phase complete ${phases.at(-1)?.number}".`,
      edits: isSure ? group.flatMap(({ requirement }) => completionEdits(requirement)) : undefined,
    };
  });
}

function isOpen({ deferred, complete, item, rows }: Requirement): boolean {
  const statuses = rows.flatMap(({ status, isOwn }) => (status && isOwn ? status.text : []));
  const unfinished = statuses.filter((status) => leadingMarker(status) !== 'done');
  const isUnticked = !complete && item?.box !== undefined;
  return !deferred && (isUnticked || unfinished.length > 0) && unfinished.every(isRoutine);
}

/** By the traceability table or, for a requirement with no row there, by the roadmap's sections. */
function deliveringPhases(tree: Tree, { id, rows }: Requirement): (Phase | undefined)[] {
  const traced = rows.flatMap((row) => row.phases);
  const ids = traced.length > 0 ? traced : tree.cached(phasesByRequirement).get(requirementKey(id));
  return (ids ?? []).map((phase) => tree.cached(phasesByNumber).get(phase));
}

/** A shipped phase's ids belong to an older requirements file, and may have been used again. */
function phasesByRequirement(tree: Tree): Map<string, PhaseId[]> {
  const listed = new Map<string, PhaseId[]>();
  for (const phase of allPhases(tree).filter((candidate) => !isShipped(candidate))) {
    for (const key of phaseDetails(tree, phase).requirements.map(requirementKey))
      listed.set(key, [...(listed.get(key) ?? []), phase.id]);
  }
  return listed;
}
