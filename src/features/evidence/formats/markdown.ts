// A summary for the pull request.
import {
  type CheckGroup,
  type CheckReport,
  errorsIn,
  type Finding,
  outcomeOf,
  type RequirementRow,
  withRemedy,
} from './check-report';
import { headline, printable } from './text';

/** A comment on GitHub holds 65,536 characters. */
const MAX_FINDINGS = 40;
const OUTCOMES = { fail: '**fail**', warn: 'warning', skip: 'not checked', ok: 'pass' };
const RESULTS: Readonly<Record<string, string>> = {
  failed: '**failed**',
  missing: '**file missing**',
  not_run: 'not run',
};

/** Text that opens no markup, link, formula, emoji or cell. */
function plain(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|&~#$@]|:(?=[/\w+-]{2})|(?<=www)\./g, '\\$&');
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? [lines.join('\n')] : [];
}

function requirementRows({ id, text, tests }: RequirementRow): string[][] {
  const requirement = `**${plain(id)}** ${plain(text)}`.trim();
  if (tests.length === 0) return [[requirement, 'No test names it', 'not traced']];
  return tests.map(({ file, result }) => [requirement, plain(file), RESULTS[result] ?? result]);
}

function findingList(findings: readonly Finding[]): string[] {
  const errorsFirst = [...errorsIn(findings), ...findings.filter(({ severity }) => severity !== 'error')];
  const items = errorsFirst.slice(0, MAX_FINDINGS).map((finding) => {
    const label = finding.severity === 'error' ? '**Error**' : 'Warning';
    return `- ${label} at ${plain(`${finding.file}:${finding.line} (${finding.code}): ${withRemedy(finding)}`)}`;
  });
  const more = findings.length > MAX_FINDINGS ? [`- And ${findings.length - MAX_FINDINGS} more.`] : [];
  return items.length > 0 ? [[...items, ...more].join('\n')] : [];
}

function section({ title, notice, checks, requirements = [] }: CheckGroup): string[] {
  const checkRows = checks.map((check) => {
    const { name, fact, skipped, unchecked = [] } = check;
    return [
      plain(name),
      OUTCOMES[outcomeOf(check)],
      plain([...(skipped ? [] : [fact]), ...unchecked].join('; ')),
    ];
  });
  return [
    `### ${plain(title)}`,
    ...(notice ? [`> **Note:** ${plain(notice)}`] : []),
    ...table(['Requirement', 'Test', 'Result'], requirements.flatMap(requirementRows)),
    ...table(['Check', 'Result', 'Detail'], checkRows),
    ...findingList(checks.flatMap(({ findings }) => findings)),
  ];
}

export function asMarkdown(report: CheckReport): string {
  return `${[`## PAN ${report.title}`, headline(report), ...report.groups.flatMap(section)].join('\n\n')}\n`;
}
