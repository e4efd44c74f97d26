// Which phases give way when numbers collide, and which numbers they get.
import { groupBy } from '../../text/groups';
import { compareTexts } from '../../text/three-way';
import { comparePhaseIds, isBacklogId, type PhaseId, toPhaseId, wholePart } from '../phase-id';
import { numbersUsedElsewhere } from '../phase-numbers';
import { allPhases, type Phase, phaseDetails } from '../phases';
import { readRoadmap } from '../roadmap/roadmap';
import type { Tree } from '../tree';
import { type Attribute, type Claim, isPresent, type Past } from './claims';

function parentOf(id: PhaseId): PhaseId | undefined {
  return id.includes('.') ? toPhaseId(id.slice(0, id.lastIndexOf('.'))) : undefined;
}

/** The new number of each phase that moves. One that builds on a moved phase moves too, to stay behind it. */
export function newNumbers(
  tree: Tree,
  claims: readonly Claim[],
  past: Past,
  meant: Attribute,
): Map<Phase, PhaseId> {
  const path = readRoadmap(tree)?.path ?? '';
  const referent = ({ phase }: Claim, id: PhaseId | undefined): Phase | undefined => {
    const line = phaseDetails(tree, phase).dependsOnField?.line ?? phase.inRoadmap?.section?.heading;
    return id && line && meant(path, line, id)?.phase;
  };
  const moving = new Map<Phase, Claim>();
  const follows = (claim: Claim): boolean =>
    moving.size > 0 &&
    [parentOf(claim.id), ...phaseDetails(tree, claim.phase).dependsOn].some((id) => {
      const other = referent(claim, id);
      return other !== undefined && moving.has(other);
    });
  const seniority = (claim: Claim): string => {
    const heading = claim.phase.inRoadmap?.section?.heading;
    const time = heading ? past.timeOf(path, heading.index) : 0;
    return `${Number(!past.isPublished(claim))} ${String(time).padStart(16, '0')} ${claim.slug}`;
  };
  const present = claims.filter(isPresent).sort((a, b) => comparePhaseIds(a.id, b.id));
  for (const group of groupBy(present, ({ id }) => id).values()) {
    const ranked = group.length > 1 ? group.sort((a, b) => compareTexts(seniority(a), seniority(b))) : group;
    const keeper = ranked.find((claim) => !follows(claim));
    for (const claim of ranked) if (claim !== keeper) moving.set(claim.phase, claim);
  }

  const strays = new Set(claims.flatMap((claim) => (isPresent(claim) ? [] : (claim.folder ?? []))));
  const staying = allPhases(tree).filter(
    (phase) => !moving.has(phase) && (phase.inRoadmap ?? !(phase.folder && strays.has(phase.folder))),
  );
  const used = [...staying.map(({ id }) => id), ...numbersUsedElsewhere(tree)];
  const shelved = new Set(staying.flatMap(({ id, setAside }) => (setAside === 'backlog' ? id : [])));
  const numbers = new Map<Phase, PhaseId>();
  for (const [phase, claim] of moving) {
    const movedParent = referent(claim, parentOf(phase.id));
    const parent = (movedParent && numbers.get(movedParent)) ?? parentOf(phase.id);
    const id = parent ? nextBelow(parent, used) : nextWhole(used, shelved);
    used.push(id);
    if (id !== phase.id) numbers.set(phase, id);
  }
  return numbers;
}

function nextBelow(parent: PhaseId, used: readonly PhaseId[]): PhaseId {
  const below = used.map((id) =>
    id.startsWith(`${parent}.`) ? Number.parseInt(id.slice(parent.length + 1), 10) : 0,
  );
  return toPhaseId(`${parent}.${Math.max(0, ...below) + 1}`);
}

function nextWhole(used: readonly PhaseId[], shelved: ReadonlySet<PhaseId>): PhaseId {
  const counted = used.filter((id) => !isBacklogId(id) && !shelved.has(id));
  let next = Math.max(0, ...counted.map((id) => wholePart(id) ?? 0)) + 1;
  while (shelved.has(toPhaseId(String(next)))) next++;
  return toPhaseId(String(next));
}
