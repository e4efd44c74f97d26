// The verifier's verdict is its report's frontmatter. This reads it as any other judge's is read.
import { asList, asText, asTexts, type Data, isRecord, valueAt } from '../text/data';
import { lineOfKey } from '../text/frontmatter';
import { oneLine } from '../text/lines';
import type { Observation, Outcome } from './finding-terms';
import {
  type Judgement,
  MAX_FINDINGS,
  readResolutions,
  readVerdictBlock,
  type ReportProblem,
} from './verdict';
import type { Gap, HumanCheck, Verification } from './verification';

const OUTCOME_OF_STATUS: Readonly<Record<string, Outcome | undefined>> = {
  passed: 'pass',
  gaps_found: 'fail',
  human_needed: 'needs_human',
};
const GAP_OPENING = 'Not yet true: ';
const EXPECTATION_OPENING = ' Expected: ';
const HASH_IN_TEXT = /^[ -]*(?:evidence|truth|reason|issue|test|expected): [^"'#][^#]* (#[^\s#]+)/;

export function readVerificationVerdict(verification: Verification): Judgement | ReportProblem {
  const { status, frontmatter } = verification;
  const { data, problems } = frontmatter;
  const outcome = OUTCOME_OF_STATUS[status ?? ''];
  if (!status || !outcome) {
    const [first] = status ? [] : problems;
    const wanted = 'the frontmatter needs one "status": passed, gaps_found or human_needed';
    return first
      ? { line: first.line, problem: `${first.message}; ${wanted}` }
      : { line: lineOfKey(frontmatter, 'status'), problem: wanted };
  }
  const block = readVerdictBlock(verification);
  if (block && 'problem' in block) return block;

  const findings: Observation[] = [
    ...gapsOf(verification),
    ...(status === 'human_needed' ? humanFindings(verification) : []),
    ...asList(data.unrequested).flatMap(unrequested),
  ];
  if (findings.length > MAX_FINDINGS)
    return { line: 1, problem: `a report may hold ${MAX_FINDINGS} findings at most` };
  const warnings = [
    ...problems.map(({ line, message }) => `Line ${line}: ${message}.`),
    ...cutTexts(verification),
  ];
  return {
    agent: 'pan-verifier',
    phase: asText(data.phase),
    verdict: status,
    outcome,
    findings,
    resolutions: [...readResolutions(data.resolutions, warnings), ...(block?.resolutions ?? [])],
    notChecked: asList(data.not_checked),
    warnings,
    data,
  };
}

/** YAML ends an unquoted text at " #12", and inside braces at ", and it said:", which reads as one more key. */
function cutTexts({ frontmatter, lines, from }: Verification): string[] {
  const atKeys = ['gaps', 'human_verification', 'resolutions', 'unrequested'].flatMap((list) =>
    asList(frontmatter.data[list])
      .flatMap((entry) => (isRecord(entry) ? Object.keys(entry).slice(1) : []))
      .flatMap((key) => (key.includes(' ') ? { line: lineOfKey(frontmatter, list), rest: key } : [])),
  );
  const atHashes = lines.slice(0, from).flatMap(({ text, index }) => {
    const rest = HASH_IN_TEXT.exec(text)?.[1];
    return rest ? { line: index + 1, rest } : [];
  });
  return [...atKeys, ...atHashes].map(
    ({ line, rest }) =>
      `Line ${line}: a text was cut before "${rest}". Put the whole text in quotes, and record the report again.`,
  );
}

export function openGaps({ gaps }: Verification): Gap[] {
  return gaps.filter((gap) => !/^(?:resolved|closed|fixed|verified|passed)\b/i.test(gap.status ?? ''));
}

/** Whatever says that the phase falls short becomes a finding, even where the report lists no gap for it. */
function gapsOf(verification: Verification): Observation[] {
  const { status, frontmatter } = verification;
  const open = openGaps(verification);
  if (open.length > 0) return open.map(gapFinding);
  const unlisted = (summary: string): Observation[] => [
    { class: 'missing', severity: 'high', where: null, summary },
  ];
  if (asText(frontmatter.data.test_gate)?.toLowerCase() === 'failed')
    return unlisted(`${GAP_OPENING}The tests pass`);
  return status === 'gaps_found' ? unlisted('The verification found gaps, which its text describes') : [];
}

function gapFinding({ truth, status, artifacts }: Gap): Observation {
  return {
    class: status?.toLowerCase() === 'partial' ? 'partial' : 'missing',
    severity: 'high',
    where: artifacts[0]?.path || null,
    summary: gapSummary(truth),
  };
}

function gapSummary(truth: string): string {
  return GAP_OPENING + oneLine(truth);
}

export function isGapSummary(summary: string): boolean {
  return summary.startsWith(GAP_OPENING);
}

/** The gaps that the verifier says are closed, worded as their findings were. */
export function closedGaps({ data }: Judgement): string[] {
  return asTexts(valueAt(data, ['re_verification', 'gaps_closed'])).map(gapSummary);
}

/** What a person has to check. A report that asks for one and lists nothing still asks. */
export function humanFindings({ humanChecks }: Verification): Observation[] {
  const listed = humanChecks.filter(({ test }) => test.trim());
  const checks: readonly Omit<HumanCheck, 'whyHuman'>[] =
    listed.length > 0 ? listed : [{ test: 'Check what the verification describes', expected: undefined }];
  return checks.map(({ test, expected }) => ({
    class: 'human',
    severity: 'medium',
    where: null,
    summary: oneLine(expected ? `${test.replace(/\.$/, '')}.${EXPECTATION_OPENING}${expected}` : test),
  }));
}

/** A human finding's summary without what is expected of it. */
export function checkOf(summary: string): string {
  return summary.split(EXPECTATION_OPENING)[0] ?? summary;
}

function unrequested(entry: Data): Observation[] {
  const where = isRecord(entry) ? asText(entry.path ?? entry.file) : undefined;
  const summary = oneLine(
    asText(isRecord(entry) ? (entry.what ?? entry.summary ?? entry.reason ?? entry) : entry) ?? '',
  );
  return summary ? [{ class: 'unrequested', severity: 'low', where: where ?? null, summary }] : [];
}
