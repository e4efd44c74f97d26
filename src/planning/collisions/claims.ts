// After a merge one number may mean two phases, or a phase that has another by now. This says which is meant.
import { groupBy } from '../../text/groups';
import type { Line } from '../../text/lines';
import { slugify } from '../../text/slug';
import type { PhaseFolder } from '../phase-folders';
import type { PhaseId } from '../phase-id';
import { allPhases, type Phase, phaseDetails } from '../phases';
import { isShippedPhase, shippedIds } from '../renumber/shipped';
import { parseRequirementIds, requirementKey } from '../requirement-ids';
import { readRoadmap } from '../roadmap/roadmap';
import { findStateField, readPosition, readState } from '../state/state';
import type { Tree } from '../tree';

/** A phase as some version of the roadmap had it. Its slug is that of its name. */
export interface Named {
  readonly id: PhaseId;
  readonly slug: string;
}

/** What git knows of the two sides. Without a repository it knows nothing. */
export interface Past {
  /** The phases of the branches that were joined. */
  readonly former: readonly Named[];
  /** Whether the shared branch has this phase under this number, so that others may be using it. */
  readonly isPublished: (phase: Named) => boolean;
  readonly isPublishedLine: (path: string, text: string) => boolean;
  /** When a line was written, in seconds. */
  readonly timeOf: (path: string, line: number) => number;
  /** The slug of the phase that had this number for whoever wrote the line. */
  readonly meantOn: (path: string, line: number, id: PhaseId) => string | undefined;
}

/** A number by which a phase is, or was, referred to. */
export interface Claim extends Named {
  readonly phase: Phase;
  /** Its folder under that number. */
  readonly folder: PhaseFolder | undefined;
}

export function livePhases(tree: Tree): Phase[] {
  const shipped = shippedIds(tree);
  const hasRoadmap = Boolean(readRoadmap(tree)?.phases.length);
  return allPhases(tree).filter(
    (phase) => (phase.inRoadmap ?? !hasRoadmap) && !isShippedPhase(phase, shipped),
  );
}

export function findClaims(tree: Tree, { former }: Past): Claim[] {
  const phases = livePhases(tree);
  const bySlug = groupBy(phases, ({ name }) => slugify(name));
  const taken = new Set(
    allPhases(tree).map(({ id, name, inRoadmap }) => inRoadmap && `${id} ${slugify(name)}`),
  );
  const folders = allPhases(tree).flatMap(({ folder }) => folder ?? []);
  const outdated = former.flatMap(({ id, slug }): Claim | [] => {
    const [phase, namesake] = bySlug.get(slug) ?? [];
    if (!phase || namesake || taken.has(`${id} ${slug}`)) return [];
    taken.add(`${id} ${slug}`);
    const folder = folders.find((one) => one.id === id && [slug, phase.slug].includes(one.slug));
    return { id, slug, phase, folder };
  });
  const strays = new Set(outdated.map(({ folder }) => folder));
  const present = phases.map((phase) => {
    const folder = strays.has(phase.folder) ? undefined : phase.folder;
    return { id: phase.id, slug: slugify(phase.name), phase, folder };
  });
  return [...present, ...outdated];
}

export const isPresent = ({ id, phase }: Claim): boolean => id === phase.id;

/** Gives undefined if nothing tells. */
export type Attribute = (path: string, line: Pick<Line, 'index' | 'text'>, id: PhaseId) => Claim | undefined;

/** By what the line itself says, then by where it stands, and then by who wrote it. */
export function attribution(tree: Tree, claims: readonly Claim[], past: Past): Attribute {
  const byId = groupBy(claims, ({ id }) => id);
  const [roadmap, state] = [readRoadmap(tree), readState(tree)];
  const isOwnLine = ({ phase }: Claim, path: string, index: number): boolean => {
    const { section, item, row } = phase.inRoadmap ?? {};
    if (path === roadmap?.path)
      return [section?.heading, item?.line, row?.line].some((own) => own?.index === index);
    if (path !== state?.path || readPosition(state).phaseName !== phase.name) return false;
    return findStateField(state, 'current phase')?.line.index === index;
  };
  const isInside = (claim: Claim, path: string, index: number): boolean => {
    const { from = 0, to = 0 } = claim.phase.inRoadmap?.section ?? {};
    const isInSection = path === roadmap?.path && isPresent(claim) && from <= index && index < to;
    return isInSection || (claim.folder !== undefined && path.startsWith(`${claim.folder.path}/`));
  };
  const listsRequirementOn = ({ phase }: Claim, text: string): boolean => {
    const named = new Set(parseRequirementIds(text).map(requirementKey));
    return phaseDetails(tree, phase).requirements.some((id) => named.has(requirementKey(id)));
  };
  return (path, { index, text }, id) => {
    const rivals = byId.get(id) ?? [];
    const [first] = rivals;
    if (first && rivals.length === 1 && isPresent(first)) return first;
    const words = `-${text
      .split(/(?<!\d)(?=\d)/)
      .map(slugify)
      .join('-')}-`;
    const tests = [
      (claim: Claim) => isOwnLine(claim, path, index),
      ({ slug, folder }: Claim) =>
        [slug, folder?.slug].some((name) => name && words.includes(`${slugify(id)}-${name}-`)),
      (claim: Claim) => isInside(claim, path, index),
      ({ slug }: Claim) => past.meantOn(path, index, id) === slug,
      (claim: Claim) => listsRequirementOn(claim, text),
    ];
    for (const test of tests) {
      const [match, rival] = rivals.filter(test);
      if (match && !rival) return match;
    }
    return undefined;
  };
}
