// Whether each claim of a research file can be traced, and is recent enough to plan on.
import type { Claim } from '../../../planning/research';
import { DAY_MS } from '../../../platform/clock';
import { plainWords } from '../../../text/likeness';

export interface ResearchProblem {
  readonly code: string;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface StaleClaim extends ResearchProblem {
  readonly age_days: number;
  readonly window_days: number;
}

export interface ClaimsReport {
  readonly errors: ResearchProblem[];
  readonly stale: StaleClaim[];
  readonly warnings: ResearchProblem[];
}

const GENERAL_DAYS = 180;
/** How many days a claim of each type stays fresh. */
const WINDOWS: readonly [RegExp, number][] = [
  [/^(?:version|pric|security)/, 30],
  [/^api/, 90],
  [/^general/, GENERAL_DAYS],
  [/^(?:best )?practice/, 365],
];
const NOTHING = /^(?:|n ?a|none|tbd|todo|pending)$/;
const NOT_A_SOURCE =
  /^(?:unknown|unverified|assumed|assumption|(?:my |from )?memory|(?:model |common |general |prior )?knowledge|training(?: data)?)$/;

export function saysNothing(cell: string): boolean {
  return NOTHING.test(plainWords(cell).join(' '));
}

/** What a model remembers is not something that a reader can look up. */
export function isSource(cell: string): boolean {
  return !saysNothing(cell) && !NOT_A_SOURCE.test(plainWords(cell).join(' '));
}

/** Undefined for anything but a real day, up to tomorrow: it may be that already where the writer is. */
function ageInDays(cell: string, today: string): number | undefined {
  const day = /(?<!\d)\d{4}-\d\d-\d\d(?!\d)/.exec(cell)?.[0] ?? '';
  const time = Date.parse(day);
  if (Number.isNaN(time) || !new Date(time).toISOString().startsWith(day)) return undefined;
  const age = (Date.parse(today) - time) / DAY_MS;
  return age >= -1 ? age : undefined;
}

export function lintClaims(file: string, claims: readonly Claim[], today: string): ClaimsReport {
  const report: ClaimsReport = { errors: [], stale: [], warnings: [] };
  for (const { line, claim, type, source, checked } of claims) {
    const problem = (code: string, what: string): ResearchProblem => ({
      code,
      file,
      line,
      message: `"${claim.slice(0, 120)}" ${what}`,
    });
    const window = WINDOWS.find(([name]) => name.test(plainWords(type).join(' ')))?.[1];
    const [age, days] = [ageInDays(checked, today), window ?? GENERAL_DAYS];
    if (!isSource(source))
      report.errors.push(problem('no_source', 'has no source. Give the address or file where it was read.'));
    if (!window)
      report.warnings.push(
        problem(
          'unknown_type',
          'counts as general: its type is none of version, price, security, api, general, practice.',
        ),
      );
    if (age === undefined)
      report.errors.push(
        problem('no_date', 'has no valid date. Give the day on which it was checked, as YYYY-MM-DD.'),
      );
    else if (age > days)
      report.stale.push({
        ...problem('stale', `was checked ${age} days ago, and holds for ${days}. Check it again.`),
        age_days: age,
        window_days: days,
      });
  }
  return report;
}
