// The roadmap's part in a merge. A phase is known by its name, since its number can change and can collide.
import { applyEdits } from '../../text/edits';
import { groupBy } from '../../text/groups';
import { type ListItem, listItems } from '../../text/list-items';
import { scanMarkdown } from '../../text/markdown';
import { slugify } from '../../text/slug';
import { madeUnique, mapVersions, type Side, SIDES, type Versions } from '../../text/three-way';
import { planNumber } from '../phase-folders';
import { phasesNamedIn } from '../phase-lists';
import { planProgressEdits, planReferenceIn } from '../roadmap/edit';
import { findClaim } from '../roadmap/milestone-label';
import { parseRoadmap, type Roadmap, type RoadmapPhase } from '../roadmap/roadmap';
import { readPhaseOutline } from '../roadmap/sections';
import { type Block, readBlocks } from './blocks';
import { mergeBlocks } from './markdown';

type Keys = Map<RoadmapPhase, string>;

const STAGES = ['not started', 'planned', 'in progress', 'complete'];
const PLAN_COUNT = /^(?:\W*plans\W+)?(\d+)(?:\/(\d+|tbd))?(?: plans?)?(?: complete| executed)?$/i;
const COMPLETION_DATE = /^(?:\(completed )?\d{4}-\d\d-\d\d\)?$/;

export function roadmapFrom(source: string): Roadmap {
  return parseRoadmap({ ...scanMarkdown(source), path: '' });
}

export function mergeRoadmaps(texts: Versions<string>, preferred: Side): string {
  const roadmaps = mapVersions(texts, roadmapFrom);
  const keys = mapVersions(roadmaps, (roadmap) => phaseKeys(roadmaps.base, roadmap));
  const blocks = mapVersions(roadmaps, (roadmap, name) => {
    const byLine = lineKeys(roadmap, keys[name]);
    return readBlocks(roadmap, ({ index }) => byLine.get(index));
  });
  const isNumbered = ({ key }: Block): boolean => /^\w+ #/.test(key);
  const merged = roadmapFrom(mergeBlocks(blocks, { preferred, settle, isNumbered }));
  return recounted(merged, roadmaps, keys);
}

/** A phase of the base is found again by name, or, if it was renamed, by its number and its goal. */
function phaseKeys(base: Roadmap, roadmap: Roadmap): Keys {
  const goalOf = (owner: Roadmap, { section }: RoadmapPhase): string | undefined =>
    section && readPhaseOutline(owner, section).goal;
  const signs: ((phase: RoadmapPhase, owner: Roadmap) => string)[] = [
    ({ id, name }) => `${id} ${slugify(name)}`,
    ({ name, id }) => slugify(name) || id,
    (phase, owner) => `${phase.id} ${goalOf(owner, phase)}`,
  ];
  const unmatched = new Map(base.phases.map((phase, index) => [phase, `#${index}`]));
  const keys: Keys = new Map();
  for (const signOf of signs) {
    const candidates = groupBy([...unmatched.keys()], (phase) => signOf(phase, base));
    for (const phase of roadmap.phases.filter((one) => !keys.has(one))) {
      const old = candidates.get(signOf(phase, roadmap))?.shift();
      if (old) keys.set(phase, unmatched.get(old) ?? '');
      if (old) unmatched.delete(old);
    }
  }
  const added = roadmap.phases.filter((phase) => !keys.has(phase));
  const names = madeUnique(added.map(({ name, id }) => `#new ${slugify(name) || id}`));
  added.forEach((phase, index) => keys.set(phase, names[index] ?? ''));
  return keys;
}

function listedPlans(roadmap: Roadmap, { section }: RoadmapPhase): { item: ListItem; id: string }[] {
  return (section ? listItems(roadmap, section) : []).flatMap((item) => {
    const id = planReferenceIn(item);
    return id && item.box ? { item, id } : [];
  });
}

function lineKeys(roadmap: Roadmap, keys: Keys): Map<number, string> {
  const byLine = new Map<number, string>();
  for (const { version, lines } of roadmap.milestones)
    for (const { line } of lines) byLine.set(line.index, `milestone ${version}`);
  for (const [phase, key] of keys) {
    for (const line of [phase.section?.heading, phase.item?.line, phase.row?.line])
      if (line) byLine.set(line.index, key);
    for (const { item, id } of listedPlans(roadmap, phase))
      byLine.set(item.line.index, `#plan ${planNumber(id) ?? id}`);
  }
  return byLine;
}

/** Bookkeeping that both sides moved forward goes as far as either took it. */
function settle(part: Versions<string>, { key }: Block): string | undefined {
  const furthest = (measure: (text: string) => number): string | undefined => {
    const { base, ours, theirs } = mapVersions(part, (text) => measure(text.trim()));
    if (!(Math.min(ours, theirs) >= (base || 0))) return undefined;
    return ours > theirs || (ours === theirs && part.ours < part.theirs) ? part.ours : part.theirs;
  };
  if (/^\w+ milestone /.test(key)) {
    const claims = mapVersions(part, (text) => findClaim(text) ?? { start: 0, end: 0 });
    const rest = mapVersions(
      claims,
      ({ start, end }, name) => part[name].slice(0, start) + part[name].slice(end),
    );
    return rest.ours === rest.theirs ? furthest((text) => phasesNamedIn(text).length) : undefined;
  }
  if (!/^(?:(?:row|item) #|field plans )/.test(key)) return undefined;
  if (SIDES.every((side) => COMPLETION_DATE.test(part[side].trim()))) return furthest(() => 0);
  return furthest((text) => STAGES.indexOf(text.toLowerCase()) + 1 || Number.NaN) ?? furthest(planProgress);
}

function planProgress(text: string): number {
  const [, first, total] = PLAN_COUNT.exec(text) ?? [];
  return total ? Number(first) * 1000 + (Number(total) || 0) : Number(first);
}

/** Two sides that each finish a plan both write "1/3", so such counts are taken from the merged boxes. */
function recounted(merged: Roadmap, roadmaps: Versions<Roadmap>, keys: Versions<Keys>): string {
  const boxesOf = (roadmap: Roadmap, phase: RoadmapPhase): string =>
    listedPlans(roadmap, phase)
      .map(({ item }) => Number(item.box?.ticked))
      .join('');
  const boxes = mapVersions(
    keys,
    (own, name) => new Map([...own].map(([phase, key]) => [key, boxesOf(roadmaps[name], phase)])),
  );
  const edits = [...phaseKeys(roadmaps.base, merged)].flatMap(([phase, key]) => {
    if (SIDES.some((side) => (boxes[side].get(key) ?? '') === (boxes.base.get(key) ?? ''))) return [];
    const plans = listedPlans(merged, phase).map(({ item, id }) => ({
      id,
      path: id,
      summaryPath: item.box?.ticked ? id : undefined,
    }));
    const onPaper = { ...phase, padded: phase.number, slug: '', folder: undefined, summaries: [] };
    return planProgressEdits(merged, { ...onPaper, inRoadmap: phase, plans });
  });
  return applyEdits(merged.source, edits);
}
