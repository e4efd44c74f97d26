// What the agent found, and the report that is made of it.
import { PanError } from '../../../error';
import { containedText } from '../../../text/contained';
import { asList, asText, type Data, type DataRecord, isRecord } from '../../../text/data';
import { ParseError, parseJsonc } from '../../../text/jsonc';
import { oneLine } from '../../../text/lines';
import type { Scenario } from './scenario';

const SECTIONS = {
  verdict: 'Verdict',
  summary: 'Summary',
  differences: 'Differences',
  evidence: 'Evidence',
  risks: 'Risks',
  recommendations: 'Recommendations',
};

function unreadable(problem: string): PanError {
  return new PanError('invalid_comparison', `The comparison cannot be used: ${problem}.`, {
    remedy: `Give a JSON object with any of: ${Object.keys(SECTIONS).join(', ')}.`,
  });
}

export function parseComparison(source: string | undefined): DataRecord {
  if (source === undefined) throw unreadable('none was given, and the worktree holds none');
  try {
    const { value } = parseJsonc(source);
    if (isRecord(value) && Object.values(value).some(sectionText)) return value;
    throw unreadable('it says nothing');
  } catch (error) {
    throw error instanceof ParseError ? unreadable(`line ${error.line}: ${error.message}`) : error;
  }
}

function sectionText(value: Data | undefined): string {
  const said = (part: Data): string =>
    typeof part === 'object' ? JSON.stringify(part) : (asText(part) ?? '');
  if (!Array.isArray(value)) return containedText(said(value ?? ''));
  return asList(value)
    .map((item) => `- ${containedText(oneLine(said(item)))}`)
    .join('\n');
}

/** Keys that we do not know get a section too, so that nothing the agent found is lost. */
export function renderComparison(
  { phase, words }: Scenario,
  comparison: DataRecord,
  facts: readonly string[],
): string {
  const others = Object.keys(comparison).filter((key) => !Object.hasOwn(SECTIONS, key));
  const sections = [
    ...Object.entries(SECTIONS),
    ...others.map((key) => [key, oneLine(key)] as const),
  ].flatMap(([key, title]) => {
    const text = sectionText(comparison[key]);
    return text ? `## ${title}\n\n${text}` : [];
  });
  const head = [
    `# What if: ${oneLine(words)}`,
    [`Phase ${phase.number}: ${phase.name}`, ...facts].map((fact) => `- ${fact}`).join('\n'),
  ];
  return `${[...head, ...sections].join('\n\n')}\n`;
}
