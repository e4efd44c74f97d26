// When two reports mean the same finding. Lines move and judges reword, so neither changes an id.
import { type Observation, placeOf } from '../../../planning/finding-terms';
import type { Origin } from '../../../planning/findings-file';
import { isGapSummary } from '../../../planning/verification-verdict';
import { sha256 } from '../../../platform/hash';
import { keywords, likeness, plainWords } from '../../../text/likeness';

/** Below this likeness, two summaries about one file are two findings. */
const REWORDING = 0.7;
/** A reworded finding is looked for among this many of its file's latest, which keeps the search linear. */
const MAX_COMPARED = 100;

export function shortId(prefix: 'f' | 'v', ...parts: readonly (string | number | null)[]): string {
  return `${prefix}_${sha256(JSON.stringify(parts)).slice(0, 10)}`;
}

export function wordingOf(text: string): string {
  return plainWords(text).join(' ') || text;
}

/** A verifier's gap is its truth, whichever file is blamed for it this time. */
function fileOf({ where, summary }: Observation): string {
  return isGapSummary(summary) ? '' : (placeOf(where).file ?? '');
}

export function exactKey(finding: Observation): string {
  return `${fileOf(finding)}\n${wordingOf(finding.summary)}`;
}

/** An id that is not in `taken`. It depends only on the finding, so two clones give it the same one. */
export function newFindingId(origin: Origin, finding: Observation, taken: ReadonlySet<string>): string {
  for (let salt = 0; ; salt++) {
    const id = shortId('f', origin.milestone, origin.phase, origin.agent, exactKey(finding), salt);
    if (!taken.has(id)) return id;
  }
}

/** Findings, arranged so that a new report of one of them is found quickly. */
export class FindingIndex<T extends Observation> {
  private readonly exact = new Map<string, T>();
  private readonly byFile = new Map<string, { finding: T; words: Set<string> }[]>();

  constructor(findings: readonly T[] = []) {
    for (const finding of findings) this.add(finding);
  }

  add(finding: T): void {
    this.exact.set(exactKey(finding), finding);
    const others = this.byFile.get(fileOf(finding)) ?? [];
    others.push({ finding, words: keywords(finding.summary) });
    this.byFile.set(fileOf(finding), others);
  }

  same(report: Observation): T | undefined {
    return this.exact.get(exactKey(report));
  }

  /** Those about the same file that say much the same, the likest first. */
  alike(report: Observation): T[] {
    const words = keywords(report.summary);
    return (this.byFile.get(fileOf(report)) ?? [])
      .slice(-MAX_COMPARED)
      .map((other) => ({ finding: other.finding, score: likeness(words, other.words) }))
      .filter(({ score }) => score >= REWORDING)
      .sort((a, b) => b.score - a.score)
      .map(({ finding }) => finding);
  }
}
