// The `pan-verdict` block that ends a judge's report.
import { asList, asText, type Data, type DataRecord, isList, isRecord, valueAt } from '../text/data';
import { ParseError, type JsonNode, memberOf, parseJsonc } from '../text/jsonc';
import { lineNumberAt, oneLine } from '../text/lines';
import { type Markdown, spanOf } from '../text/markdown';
import {
  FINDING_CLASSES,
  type FindingClass,
  type Observation,
  type Outcome,
  OUTCOMES,
  SEVERITIES,
  type Severity,
} from './finding-terms';

export const VERDICT_CONTRACT = '1.0';
export const MAX_FINDINGS = 500;

export interface ReportedFinding extends Observation {
  /** Given when the judge knows that it repeats an earlier finding. */
  readonly id?: string;
}

export interface Resolution {
  readonly id: string;
  readonly status: 'resolved' | 'open';
  readonly evidence: string;
}

export interface Judgement {
  readonly agent: string | undefined;
  readonly phase: string | undefined;
  /** The judge's own word. */
  readonly verdict: string;
  readonly outcome: Outcome;
  readonly findings: readonly ReportedFinding[];
  readonly resolutions: readonly Resolution[];
  readonly notChecked: readonly Data[];
  /** Near-misses, which were read in their closest valid form. */
  readonly warnings: readonly string[];
  /** The whole block, for the keys that only one judge writes. */
  readonly data: DataRecord;
}

export interface ReportProblem {
  readonly line: number;
  readonly problem: string;
}

const OUTCOME_OF_WORD = new Map<string, Outcome>([
  ...['pass', 'passed', 'pass_with_warnings', 'ok', 'ok_with_minor'].map((word) => [word, 'pass'] as const),
  ...[
    'fail',
    'failed',
    'needs_fixes',
    'issues_found',
    'gaps',
    'gaps_found',
    'fix_before_merge',
    'review_required',
    'block',
  ].map((word) => [word, 'fail'] as const),
  ...['needs_human', 'human_needed'].map((word) => [word, 'needs_human'] as const),
]);

const NEAR_SEVERITIES = new Map<string, Severity>([
  ['blocker', 'critical'],
  ['error', 'high'],
  ['major', 'high'],
  ['warning', 'medium'],
  ['warn', 'medium'],
  ['moderate', 'medium'],
  ['minor', 'low'],
  ['nit', 'low'],
  ['cosmetic', 'low'],
  ['note', 'info'],
]);

const NEAR_CLASSES = new Map<string, FindingClass>([
  ['bug', 'defect'],
  ['logic', 'defect'],
  ['style', 'quality'],
  ['convention', 'quality'],
  ['performance', 'risk'],
  ['incomplete', 'partial'],
]);

const wordOf = (value: Data | undefined): string =>
  (asText(value) ?? '').trim().toLowerCase().replace(/[ -]/g, '_');

/** The severity that a word means, if it is one of ours or a usual other name for one. */
export function severityOf(value: Data | undefined): Severity | undefined {
  return SEVERITIES.find((severity) => severity === wordOf(value)) ?? NEAR_SEVERITIES.get(wordOf(value));
}

const OPENING = /^\s*(?:`{3,}|~{3,})\s*(?:json\s+)?pan-verdict\s*$/i;

/** Undefined if the report has no block. Only the last one counts, since earlier ones may be quotations. */
export function readVerdictBlock(report: Markdown): Judgement | ReportProblem | undefined {
  const opening = report.lines.findLast(({ text }) => OPENING.test(text));
  if (!opening) return undefined;
  const from = opening.index + 1;
  const closing = report.lines.slice(from).find(({ text }) => /^\s*(?:`{3,}|~{3,})\s*$/.test(text));
  if (!closing)
    return { line: from, problem: 'the pan-verdict block is never closed; end it with a line of ```' };
  const { start, end } = spanOf(report, { from, to: closing.index });
  const json = report.source.slice(start, end);
  try {
    return judgementOf(parseJsonc(json));
  } catch (error) {
    if (error instanceof Unreadable)
      return { line: from + lineNumberAt(json, error.offset), problem: error.message };
    if (!(error instanceof ParseError)) throw error;
    return { line: from + error.line, problem: `the pan-verdict block is not JSON (${error.message})` };
  }
}

class Unreadable extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

function judgementOf(block: JsonNode): Judgement {
  const data = block.value;
  if (!isRecord(data)) throw new Unreadable('the pan-verdict block must hold one JSON object', block.start);
  const seen = new Set<string | number>();
  for (const { key, start } of block.members)
    if (seen.size === seen.add(key).size) throw new Unreadable(`"${key}" is given twice`, start);
  const at = (key: string): number => memberOf(block, key)?.start ?? block.start;
  if (!/^1(?:\.|$)/.test(asText(data.contract) ?? '1'))
    throw new Unreadable(`"contract" must be "${VERDICT_CONTRACT}"`, at('contract'));

  const warnings: string[] = [];
  const [stated, implied] = [data.outcome, data.verdict].map((word) => OUTCOME_OF_WORD.get(wordOf(word)));
  const outcome = OUTCOMES.find((word) => word === stated || word === implied);
  if (!outcome || (data.outcome !== undefined && !stated))
    throw new Unreadable('"outcome" must be "pass", "fail" or "needs_human"', at('outcome'));
  if (stated && implied && stated !== implied)
    warnings.push(`"verdict" and "outcome" disagree, so the worse counts: ${outcome}.`);

  const findings = memberOf(block, 'findings')?.node;
  // Under any other key, what the judge found would be lost without a word.
  const astray = ['issues', 'gaps', 'problems'].find((key) => isList(data[key]) && data[key].length > 0);
  if (findings ? findings.kind !== 'array' : astray)
    throw new Unreadable('"findings" must be the list of what you found, or []', at(astray ?? 'findings'));
  if (findings && findings.members.length > MAX_FINDINGS)
    throw new Unreadable(`a report may hold ${MAX_FINDINGS} findings at most`, findings.start);
  return {
    agent: asText(data.agent),
    phase: asText(data.phase),
    verdict: oneLine(asText(data.verdict) ?? '') || outcome,
    outcome,
    findings: (findings?.members ?? []).map(({ node }, index) =>
      findingOf(node, `finding ${index + 1}`, warnings),
    ),
    resolutions: readResolutions(data.resolutions, warnings),
    notChecked: asList(data.not_checked),
    warnings,
    data,
  };
}

/** A word that cannot be read counts as a serious defect, so that a slip never lets a phase through. */
function findingOf({ value, start }: JsonNode, name: string, warnings: string[]): ReportedFinding {
  const field = (key: string): string => oneLine(asText(valueAt(value, [key])) ?? '');
  const summary = field('summary') || field('description');
  if (!summary)
    throw new Unreadable(`${name} must be an object with "class", "severity", "where" and "summary"`, start);
  const severity = severityOf(field('severity')) ?? 'high';
  const kind =
    FINDING_CLASSES.find((word) => word === wordOf(field('class'))) ??
    NEAR_CLASSES.get(wordOf(field('class'))) ??
    'defect';
  for (const [key, read] of [
    ['severity', severity],
    ['class', kind],
  ] as const)
    if (wordOf(field(key)) !== read)
      warnings.push(`The ${key} "${field(key)}" of ${name} was read as "${read}".`);
  const where = field('where') || [field('file'), field('line')].filter(Boolean).join(':');
  return { class: kind, severity, where: where || null, summary, id: field('id') || undefined };
}

/** Anything but a clear "resolved" with its evidence leaves the finding open. */
export function readResolutions(value: Data | undefined, warnings: string[]): Resolution[] {
  return asList(value).flatMap((entry) => {
    const [id, status, evidence] = ['id', 'status', 'evidence'].map((key) =>
      oneLine(asText(valueAt(entry, [key])) ?? ''),
    );
    const claimed = /^(?:resolved|fixed)$/i.test(status ?? '');
    if (!id) warnings.push('A resolution without an "id" was left out.');
    else if (claimed && !evidence) warnings.push(`${id} stays open: "resolved" needs "evidence".`);
    else return { id, status: claimed ? 'resolved' : 'open', evidence: evidence ?? '' };
    return [];
  });
}
