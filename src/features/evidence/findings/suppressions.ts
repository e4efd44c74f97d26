// A finding that was dismissed is kept out of later verdicts, for as long as its file stays as it was.
import {
  compareSeverities,
  type FindingClass,
  type Observation,
  placeOf,
} from '../../../planning/finding-terms';
import type { PhaseId } from '../../../planning/phase-id';
import type { Place } from '../../../platform/environment';
import { sha256 } from '../../../platform/hash';
import { workingText } from '../changes/texts';
import { FindingIndex } from './identity';
import type { Finding } from './ledger';

const LOGIC_CLASSES: readonly FindingClass[] = ['defect', 'contradicts', 'missing', 'partial', 'human'];
const SECURITY_TERM =
  /\b(?:(?:in)?secur|vulnerab|exploit|inject|xss|csrf|ssrf|xxe|rce\b|traversal|auth(?:[nz]?\b|enti|ori[sz])|unauth|credential|password|secrets?\b|api[ -]keys?\b|tokens?\b|privilege|saniti[sz]|unsaniti|unescaped|deseriali[sz]|encrypt|crypto|owasp|cve-|cwe-)/i;

export interface Suppression extends Finding {
  /** One that the same judge had dismissed in two phases holds in every phase. */
  readonly scope: 'phase' | 'project';
  /** False once its file has changed. */
  readonly active: boolean;
}

/** Missing a real one of these costs too much, so each report of one is looked at again. */
function maySuppress(agent: string, finding: Observation): boolean {
  if (agent === 'pan-hardener' || SECURITY_TERM.test(finding.summary)) return false;
  return !LOGIC_CLASSES.includes(finding.class) && placeOf(finding.where).file !== undefined;
}

/** Gives the hash of the file that a finding is about, whatever its line endings. Each is read once. */
export function fileHasher(project: Place): (finding: Observation) => string | undefined {
  const hashes = new Map<string, string | undefined>();
  return ({ where }) => {
    const { file } = placeOf(where);
    if (file !== undefined && !hashes.has(file)) {
      const text = workingText(project, file);
      hashes.set(file, text === undefined ? undefined : sha256(text).slice(0, 16));
    }
    return hashes.get(file ?? '');
  };
}

export function learnSuppressions(project: Place, findings: readonly Finding[]): Suppression[] {
  const dismissed = findings.filter(
    (finding) =>
      finding.status === 'dismissed' && finding.disposal?.file_sha && maySuppress(finding.agent, finding),
  );
  const byAgent = new Map<string, FindingIndex<Finding>>();
  for (const finding of dismissed) {
    const index = byAgent.get(finding.agent) ?? new FindingIndex<Finding>();
    index.add(finding);
    byAgent.set(finding.agent, index);
  }
  const hashOf = fileHasher(project);
  return dismissed.map((finding) => ({
    ...finding,
    scope: byAgent
      .get(finding.agent)
      ?.alike(finding)
      .some(({ phase }) => phase !== finding.phase)
      ? 'project'
      : 'phase',
    active: finding.disposal?.file_sha === hashOf(finding),
  }));
}

export function appliesIn({ scope, phase, archived }: Suppression, id: PhaseId): boolean {
  return scope === 'project' || (phase === id && !archived);
}

/** Gives the dismissed finding that keeps a report out, if there is one. */
export function suppressor(
  suppressions: readonly Suppression[],
  agent: string,
  phase: PhaseId,
): (report: Observation) => Suppression | undefined {
  const index = new FindingIndex(
    suppressions.filter((one) => one.active && one.agent === agent && appliesIn(one, phase)),
  );
  return (report) => {
    const match = maySuppress(agent, report) ? (index.same(report) ?? index.alike(report)[0]) : undefined;
    // What was dismissed as small has not been dismissed as serious.
    return match && compareSeverities(report.severity, match.severity) >= 0 ? match : undefined;
  };
}
