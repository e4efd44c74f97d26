// GitHub Actions' workflow commands, which put each finding beside its line in the pull request.
import { type CheckReport, type Finding, findingsIn, withRemedy } from './check-report';
import { checkLines, headline } from './text';

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function annotation(finding: Finding): string {
  const { severity, file, line, code } = finding;
  return `::${severity} file=${escapeProperty(file)},line=${line},title=${escapeProperty(code)}::${escapeData(withRemedy(finding))}`;
}

/** The runner obeys `::` at the start of a line, and its older `##[` anywhere in one. */
function inert(log: string): string {
  return log.replace(/^(\s*):(?=:)/gm, '$1: ').replaceAll('##[', '## [');
}

export function asGithubCommands(report: CheckReport): string {
  const notices = report.groups.flatMap(({ title, notice }) =>
    notice ? `::warning title=${escapeProperty(title)}::${escapeData(notice)}` : [],
  );
  const log = inert([...report.groups.map(checkLines), `${report.title}: ${headline(report)}`].join('\n'));
  return `${[...notices, ...findingsIn(report).map(annotation), log].join('\n')}\n`;
}
