// One old-to-new map of phase numbers, with all that is needed to recognise each old number in a text.
import { groupBy } from '../../text/groups';
import { listItems } from '../../text/list-items';
import { slugify } from '../../text/slug';
import { phaseFolders, planNumber } from '../phase-folders';
import { comparePhaseIds, type PhaseId, spelledLike, toPhaseId } from '../phase-id';
import { allPhases, type Phase } from '../phases';
import { planReferenceIn } from '../roadmap/edit';
import { wholeSection } from '../roadmap/history';
import type { Tree } from '../tree';
import { isShippedPhase, shippedIds } from './shipped';

/** What becomes of one number. */
export interface Fate {
  /** Undefined for a phase that is removed. */
  readonly to: PhaseId | undefined;
  /** More than one only where a number was used twice; none where only a milestone's line names it. */
  readonly phases: readonly Phase[];
  readonly slugs: readonly string[];
  /** The numbers of its plans, on disk or only in the roadmap. */
  readonly plans: ReadonlySet<string>;
  /** The names of its files, in lower case. */
  readonly files: ReadonlySet<string>;
}

export interface Renumbering {
  readonly fates: ReadonlyMap<PhaseId, Fate>;
  /** Every number that is in use and is not removed, in order, as it is before the change. */
  readonly survivors: readonly PhaseId[];
  /** Numbers that a shipped milestone used too. Where a text is about that milestone, they stay. */
  readonly shipped: ReadonlySet<PhaseId>;
  /** Numbers that show how many digits the tree's files, and its prose, pad to. */
  readonly spelling: { readonly files: string; readonly prose: string };
}

/** Reads the tree as it is before the change. A number that maps to undefined is removed. */
export function prepareRenumbering(tree: Tree, map: ReadonlyMap<PhaseId, PhaseId | undefined>): Renumbering {
  const shipped = shippedIds(tree);
  const live = allPhases(tree).filter((phase) => !isShippedPhase(phase, shipped));
  const owners = groupBy(live, ({ id }) => id);
  const fates = new Map([...map].map(([id, to]) => [id, fateOf(tree, to, owners.get(id) ?? [])]));
  const inUse = new Set([...owners.keys(), ...shipped, ...map.keys()]);
  return {
    fates,
    survivors: [...inUse].filter((id) => !map.has(id) || map.get(id)).sort(comparePhaseIds),
    shipped,
    spelling: {
      files: phaseFolders(tree).find(({ number }) => /^(?:0\d|\d(?!\d))/.test(number))?.number ?? '01',
      prose: live.find(({ inRoadmap, id }) => inRoadmap && /^\d$/.test(id))?.number ?? '',
    },
  };
}

export function fateOf(tree: Tree, to: PhaseId | undefined, phases: readonly Phase[]): Fate {
  const listedPlans = ({ inRoadmap }: Phase): string[] => {
    const whole = inRoadmap && wholeSection(tree, inRoadmap);
    return whole
      ? listItems(whole.document, whole.section).flatMap((item) => planReferenceIn(item) ?? [])
      : [];
  };
  const planIds = phases.flatMap((phase) => [...phase.plans.map(({ id }) => id), ...listedPlans(phase)]);
  const entries = phases.flatMap(({ folder }) => (folder ? tree.files.list(folder.path) : []));
  return {
    to,
    phases,
    slugs: phases.flatMap(({ slug, name }) => [slug.toLowerCase(), slugify(name)]).filter(Boolean),
    plans: new Set(planIds.flatMap((id) => planNumber(id) ?? [])),
    files: new Set(entries.map(({ name }) => name.toLowerCase())),
  };
}

/** `to`, spelled as `written` is. A number such as 10 does not show its padding, so `model` says. */
export function respelled(written: string, to: PhaseId, model: string): string {
  const parts = written.split('.');
  const respell = (part: string, index: number): string => {
    const old = parts[index] ?? '';
    if (toPhaseId(old) === part) return old;
    const padded = spelledLike(part, index === 0 && /^[1-9]\d/.test(old) ? model : old);
    return /[a-z]/.test(old) ? padded.toLowerCase() : padded;
  };
  return to.split('.').map(respell).join('.');
}
