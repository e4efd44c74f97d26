// The answer of `validate health`, as JSON and as text.
import type { RootReport, Tree } from '../../../planning/tree';
import { type Cell, type Ink, inked, lines, type View } from '../../../text/view';
import { counted } from '../../../text/wording';
import type { Diagnosis } from './diagnose';
import { isRepairable, type Issue, type Level } from './finding';
import type { Performed } from './repair';

interface Entry {
  readonly code: string;
  readonly message: string;
  readonly fix: string;
  readonly repairable: boolean;
  readonly file: string | null;
  readonly line: number | null;
  readonly track: string | null;
}

export interface Summary {
  readonly status: 'healthy' | 'degraded' | 'broken';
  readonly errors: readonly Entry[];
  readonly warnings: readonly Entry[];
  readonly info: readonly Entry[];
  readonly repairable_count: number;
  readonly repairs_performed?: readonly Performed[];
}

export type TreeReport = Summary & RootReport & { readonly not_checked: readonly string[] };

/** The text form lists this many notes of one code, and counts the rest. */
const NOTES_SHOWN = 5;

export function locatedMessage({ problem, path, line }: Pick<Issue, 'problem' | 'path' | 'line'>): string {
  return !path || problem.includes(path) ? problem : `${path}${line ? `:${line}` : ''}: ${problem}`;
}

export function summarize(issues: readonly Issue[], track: string | null = null): Summary {
  const entries = (wanted: Level): Entry[] =>
    issues
      .filter(({ level }) => level === wanted)
      .map((issue) => ({
        code: issue.code,
        message: locatedMessage(issue),
        fix: issue.remedy,
        repairable: isRepairable(issue),
        file: issue.path ?? null,
        line: issue.line ?? null,
        track,
      }));
  return withStatus(entries('error'), entries('warning'), entries('info'));
}

function withStatus(errors: Entry[], warnings: Entry[], info: Entry[]): Summary {
  return {
    status: errors.length > 0 ? 'broken' : warnings.length > 0 ? 'degraded' : 'healthy',
    errors,
    warnings,
    info,
    repairable_count: [...errors, ...warnings, ...info].filter(({ repairable }) => repairable).length,
  };
}

export function treeReport(tree: Tree, { issues, notChecked }: Diagnosis): TreeReport {
  return { ...summarize(issues, tree.root.track), not_checked: notChecked, ...tree.describeRoot() };
}

export function combined(parts: readonly Summary[]): Summary {
  const all = (key: 'errors' | 'warnings' | 'info'): Entry[] => parts.flatMap((part) => part[key]);
  const wasRepaired = parts.some(({ repairs_performed }) => repairs_performed);
  return {
    ...withStatus(all('errors'), all('warnings'), all('info')),
    ...(wasRepaired && {
      repairs_performed: parts.flatMap(({ repairs_performed = [] }) => repairs_performed),
    }),
  };
}

const INKS = { healthy: 'good', degraded: 'warn', broken: 'bad' } as const;

function nextAfter({ errors, warnings, repairable_count: repairable }: Summary, scope: string): View['next'] {
  const check = `pan-tools validate health${scope} --raw`;
  if (repairable > 0)
    return { reason: `${repairable} can be mended without a guess.`, command: `${check} --repair` };
  if (errors[0]?.code === 'E001') return { command: '/pan:new-project' };
  if (errors.length + warnings.length > 0)
    return { reason: 'Make the fixes above, then check again.', command: check };
  return { command: '/pan:progress' };
}

export function healthView(summary: Summary, isForAllTracks: boolean): View {
  const { status, errors, warnings, info, repairs_performed = [] } = summary;
  const repairs = repairs_performed.map(({ code, success, path, detail, backup }) =>
    success
      ? [inked('good', 'repaired'), code, `${path}: ${detail}${backup ? ` Copy: ${backup}` : ''}`]
      : [inked('bad', 'not repaired'), code, detail],
  );
  const described =
    (label: string, ink: Ink) =>
    (entry: Entry): Cell[][] => [
      [inked(ink, label), entry.code, entry.message],
      ['', '', inked('quiet', `-> ${entry.repairable ? '--repair mends this.' : entry.fix}`)],
    ];
  const seen = new Map<string, number>();
  const notes = info.filter(({ code }) => {
    seen.set(code, (seen.get(code) ?? 0) + 1);
    return (seen.get(code) ?? 0) <= NOTES_SHOWN;
  });
  const counts = `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}, ${counted(info.length, 'note')}`;
  const rows = [
    ...errors.flatMap(described('error', 'bad')),
    ...warnings.flatMap(described('warning', 'warn')),
    ...notes.flatMap(described('note', 'quiet')),
    ...(notes.length < info.length
      ? [['', '', `… and ${counted(info.length - notes.length, 'more note')}`]]
      : []),
  ];
  return {
    blocks: [lines(inked(INKS[status], `${status}: ${counts}`)), { rows: repairs }, { rows }],
    next: nextAfter(summary, isForAllTracks ? ' --all-tracks' : ''),
  };
}
