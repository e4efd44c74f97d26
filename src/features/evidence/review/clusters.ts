// Groups what several reports say about the same fault.
import { type Observation, placeOf } from '../../../planning/finding-terms';
import { keywords, likeness } from '../../../text/likeness';
import { FindingIndex } from '../findings/identity';

/** One fault: the first report of it, with every report of it, each from another voice. */
export interface Cluster<T extends Observation> extends Observation {
  readonly members: T[];
}

const NEAR_LINES = 3;
const MAX_ON_A_LINE = 10;
/** Separate judges seldom choose the same words, so near one line a little likeness is enough. */
const SAME_SPOT = 0.25;

/** `voices` holds each report's findings. No voice is counted twice for one fault. */
export function clusterFindings<T extends Observation>(voices: readonly (readonly T[])[]): Cluster<T>[] {
  const clusters: Cluster<T>[] = [];
  const index = new FindingIndex<Cluster<T>>();
  const byLine = new Map<string, Cluster<T>[]>();
  const spot = ({ where }: Observation, offset = 0): string => {
    const { file, line } = placeOf(where);
    return line === undefined ? '' : `${file}:${line + offset}`;
  };
  const near = (finding: T): Cluster<T>[] => {
    const words = keywords(finding.summary);
    return Array.from(
      { length: 2 * NEAR_LINES + 1 },
      (_, step) => byLine.get(spot(finding, step - NEAR_LINES)) ?? [],
    )
      .flat()
      .map((cluster) => ({ cluster, score: likeness(words, keywords(cluster.summary)) }))
      .filter(({ score }) => score >= SAME_SPOT)
      .sort((a, b) => b.score - a.score)
      .map(({ cluster }) => cluster);
  };

  for (const findings of voices) {
    const joined = new Set<Cluster<T>>();
    const added: Cluster<T>[] = [];
    for (const finding of findings) {
      const match = [index.same(finding), ...index.alike(finding), ...near(finding)].find(
        (cluster) => cluster && !joined.has(cluster),
      );
      const { severity, where, summary } = finding;
      if (match) joined.add(match);
      if (match) match.members.push(finding);
      else added.push({ class: finding.class, severity, where, summary, members: [finding] });
    }
    for (const cluster of added) {
      clusters.push(cluster);
      index.add(cluster);
      if (spot(cluster))
        byLine.set(spot(cluster), [...(byLine.get(spot(cluster)) ?? []), cluster].slice(0, MAX_ON_A_LINE));
    }
  }
  return clusters;
}
