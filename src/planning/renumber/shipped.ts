// What belongs to shipped milestones. That is history, and it keeps its numbers even if they were used again.
import type { PlanningDocument } from '../document';
import type { PhaseId } from '../phase-id';
import type { Phase } from '../phases';
import { wholeSection } from '../roadmap/history';
import { versionKey } from '../roadmap/milestones';
import { readProgressRows } from '../roadmap/progress-table';
import { readRoadmap, shippedBlockLines } from '../roadmap/roadmap';
import type { Tree } from '../tree';

export function shippedIds(tree: Tree): Set<PhaseId> {
  const { milestones = [], phases = [] } = readRoadmap(tree) ?? {};
  return new Set([
    ...milestones.flatMap(({ status, phases: claimed, leftOut }) =>
      status === 'shipped' ? claimed.filter((id) => !leftOut.includes(id)) : [],
    ),
    ...phases.flatMap(({ id, milestone }) => (milestone?.status === 'shipped' ? id : [])),
  ]);
}

export function shippedVersions(tree: Tree): Set<string> {
  const shipped = readRoadmap(tree)?.milestones.filter(({ status }) => status === 'shipped') ?? [];
  return new Set(shipped.map(({ version }) => versionKey(version)));
}

/** A folder that the roadmap no longer names has shipped if its number has. */
export function isShippedPhase({ id, inRoadmap, folder }: Phase, shipped: ReadonlySet<PhaseId>): boolean {
  if (folder?.archivedIn !== undefined) return true;
  return inRoadmap ? inRoadmap.milestone?.status === 'shipped' : shipped.has(id);
}

/** The lines of the roadmap, or of its history, that are about a shipped milestone. */
export function shippedLines(tree: Tree, { path }: PlanningDocument): Set<number> {
  const lines = new Set<number>();
  const roadmap = readRoadmap(tree);
  if (!roadmap || (path !== roadmap.path && path !== tree.documentPath('roadmap-history'))) return lines;
  if (path === roadmap.path) {
    const versions = shippedVersions(tree);
    for (const index of shippedBlockLines(roadmap)) lines.add(index);
    for (const milestone of roadmap.milestones.filter(({ status }) => status === 'shipped'))
      for (const { line } of milestone.lines) lines.add(line.index);
    for (const { line, milestone } of roadmap.progressTables.flatMap(readProgressRows))
      if (versions.has(versionKey(milestone?.text.split(' ')[0] ?? ''))) lines.add(line.index);
  }
  for (const phase of roadmap.phases) {
    const { section, item, row, milestone } = phase;
    const whole = wholeSection(tree, phase);
    const own = path === roadmap.path ? section : whole?.document.path === path ? whole.section : undefined;
    const mark = (index: number): unknown =>
      milestone?.status === 'shipped' ? lines.add(index) : lines.delete(index);
    for (let index = own?.heading.index ?? 0; index < (own?.to ?? 0); index++) mark(index);
    if (path === roadmap.path) for (const part of [item, row]) if (part) mark(part.line.index);
  }
  return lines;
}
