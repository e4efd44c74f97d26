import { groupBy } from '../../text/groups';
import { compareVersions } from '../../text/versions';
import { type PhaseId, wholePart } from '../phase-id';
import type { MilestoneLabel } from './milestone-label';
import type { MilestoneLine } from './milestone-lines';

/** Everything that the roadmap's lines say about one version. */
export interface Milestone extends MilestoneLabel {
  readonly lines: readonly MilestoneLine[];
}

const TRUST: readonly MilestoneLine['kind'][] = ['bullet', 'field', 'heading', 'summary', 'title'];

/** v1.0, 1.0 and v1.0.0 are one version. */
export function versionKey(version: string): string {
  return version
    .toLowerCase()
    .replace(/^v/, '')
    .replace(/(?:\.0+){1,4}$/, '');
}

/** In the order that the roadmap first names them. */
export function groupMilestones(lines: readonly MilestoneLine[]): Milestone[] {
  return [...groupBy(lines, ({ version }) => versionKey(version)).values()].map((group) => {
    const trusted = group.toSorted((a, b) => TRUST.indexOf(a.kind) - TRUST.indexOf(b.kind));
    const named = trusted.find(({ name }) => name) ?? trusted[0];
    return {
      version: named?.version ?? '',
      name: named?.name,
      status: trusted.find(({ status }) => status)?.status,
      date: trusted.find(({ date }) => date)?.date,
      phases: trusted.find(({ phases }) => phases.length > 0)?.phases ?? [],
      leftOut: group.flatMap(({ leftOut }) => leftOut),
      lines: group,
    };
  });
}

/** The innermost milestone whose heading or collapsed block each line stands under, by the line's index. */
export function enclosingMilestones(milestones: readonly Milestone[]): (Milestone | undefined)[] {
  const ranges = milestones
    .flatMap((milestone) => milestone.lines.flatMap(({ range }) => (range ? { ...range, milestone } : [])))
    .sort((a, b) => a.from - b.from);
  const enclosing: (Milestone | undefined)[] = [];
  enclosing.length = ranges.reduce((end, { to }) => Math.max(end, to), 0);
  for (const { from, to, milestone } of ranges) enclosing.fill(milestone, from, to);
  return enclosing;
}

/** Says which milestone a phase belongs to, from where its lines stand and what the milestones claim. */
export function milestoneFinder(
  milestones: readonly Milestone[],
): (id: PhaseId, lineIndexes: readonly number[], tableCell?: string) => Milestone | undefined {
  if (milestones.length === 0) return () => undefined;
  const byKey = new Map(milestones.map((milestone) => [versionKey(milestone.version), milestone]));
  const claims = new Map(milestones.map((milestone) => [milestone, new Set(milestone.phases)]));
  // Where numbers were used again, the later milestone has the better claim, and one that is open the best.
  const claimants = new Map<PhaseId, Milestone | undefined>();
  const isShipped = ({ status }: Milestone): number => Number(status === 'shipped');
  for (const milestone of milestones.toSorted(
    (a, b) => isShipped(b) - isShipped(a) || compareVersions(a.version, b.version),
  )) {
    for (const id of milestone.phases) claimants.set(id, milestone);
    for (const id of milestone.leftOut) claimants.set(id, undefined);
  }
  const enclosing = enclosingMilestones(milestones);

  return (id, lineIndexes, tableCell) => {
    const whole = String(wholePart(id) ?? id) as PhaseId;
    const takes = (milestone: Milestone | undefined): boolean => milestone?.leftOut.includes(id) === false;
    for (const index of lineIndexes) {
      const around = enclosing[index];
      const claimed = around && claims.get(around);
      // A phase that was appended to the file may sit under a shipped milestone that does not claim it.
      const admits = around?.status !== 'shipped' || !claimed?.size || claimed.has(id) || claimed.has(whole);
      if (admits && takes(around)) return around;
    }
    const named = tableCell ? byKey.get(versionKey(tableCell.split(' ')[0] ?? '')) : undefined;
    return takes(named) ? named : claimants.get(claimants.has(id) ? id : whole);
  };
}
