// The `--format` flag that checks share.
import { posix } from 'node:path';
import type { Place } from '../../../platform/environment';
import { askGit } from '../../../platform/git';
import { jsonFileText } from '../../../text/data';
import { choice, optional } from '../../../verb/params';
import type { CheckReport, Finding } from './check-report';
import { asGithubCommands } from './github';
import { asJunit } from './junit';
import { asMarkdown } from './markdown';
import { asSarif } from './sarif';

const RENDERERS = { sarif: asSarif, junit: asJunit, github: asGithubCommands, markdown: asMarkdown };

export const FORMATS = ['json', 'sarif', 'junit', 'github', 'markdown'] as const;

export type Format = (typeof FORMATS)[number];

export const formatFlag = optional(choice('Print the answer whole, in this format', FORMATS));

/** Undefined if no format was asked for. `answer` is the verb's JSON. */
export function renderAs(
  format: Format | undefined,
  answer: unknown,
  report: CheckReport,
  project: Place,
): string | undefined {
  if (format === 'json') return jsonFileText(answer);
  return format && RENDERERS[format](fromRepositoryRoot(report, project));
}

/** CI services look a file up from the repository's root, and a project may lie below it. */
function fromRepositoryRoot(report: CheckReport, project: Place): CheckReport {
  const prefix = askGit(project, 'rev-parse', '--show-prefix') ?? '';
  const moved = (finding: Finding): Finding => ({
    ...finding,
    file: posix.join(prefix, finding.file),
    line: Math.max(finding.line, 1),
  });
  const groups = report.groups.map((group) => ({
    ...group,
    checks: group.checks.map((check) => ({ ...check, findings: check.findings.map(moved) })),
  }));
  return { ...report, groups };
}
