import { countBy } from '../../text/groups';
import { withPlace } from '../../text/located';
import { counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import { decimal, integer, many, optional, text, type Values, withDefault } from '../../verb/params';
import { presentPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { changedSince } from '../evidence/changes/since';
import { memoryPath, readMemory, remember } from './distill/memory';
import type { Bloat } from './distill/patterns';
import { type Survey, surveyBloat } from './distill/survey';

const args = { paths: optional(many(presentPath('Report only on these files or folders'))) };
const flags = {
  since: optional(text('Report only on the files that differ from this revision')),
  bloatThreshold: withDefault(decimal('The most lines there may be for each one that is needed'), 2),
  touchedLoc: optional(integer('The lines that the work touched (default: all in the files reported on)', 1)),
};
type Input = Values<typeof args> & Values<typeof flags>;

interface Assessment {
  readonly files_scanned: number;
  readonly findings_count: number;
  readonly by_pattern: Record<string, number>;
  readonly by_tier: Record<string, number>;
  readonly findings: readonly Bloat[];
  /** How many were left out because someone decided to keep them. */
  readonly kept: number;
  readonly regressed: readonly Bloat[];
  readonly bloat_budget: {
    touched_loc: number;
    essential_loc: number;
    ratio: number;
    threshold: number;
    over_budget: boolean;
  };
}

const ROWS_SHOWN = 60;

function assess(context: ReadContext, input: Input, survey: Survey = surveyBloat(context)): Assessment {
  const changed = input.since ? new Set(changedSince(context, input.since).paths) : undefined;
  const isWanted = (file: string): boolean =>
    (changed?.has(file) ?? true) &&
    (input.paths ?? ['.']).some((path) => path === '.' || `${file}/`.startsWith(`${path}/`));
  const memory = readMemory(context.tree);
  const all = survey.findings.filter(({ file }) => isWanted(file));
  const findings = all.filter(({ id }) => memory.get(id)?.fate !== 'kept');
  const sizes = [...survey.lines].flatMap(([file, lines]) => (isWanted(file) ? lines : []));
  const touched = input.touchedLoc ?? sizes.reduce((sum, lines) => sum + lines, 0);
  const essential = Math.max(
    findings.reduce((rest, found) => rest - found.loc_saved, touched),
    Math.min(touched, 1),
  );
  const ratio = touched / essential || 1;
  return {
    files_scanned: sizes.length,
    findings_count: findings.length,
    by_pattern: countBy(findings, 'pattern'),
    by_tier: countBy(findings, 'tier'),
    findings,
    kept: all.length - findings.length,
    regressed: findings.filter(({ id }) => memory.get(id)?.fate === 'resolved'),
    bloat_budget: {
      touched_loc: touched,
      essential_loc: essential,
      ratio: Number(ratio.toFixed(2)),
      threshold: input.bloatThreshold,
      over_budget: ratio > input.bloatThreshold,
    },
  };
}

function listed({ findings, files_scanned: files }: Pick<Assessment, 'findings' | 'files_scanned'>): string {
  const rest = findings.length - ROWS_SHOWN;
  return [
    `${counted(findings.length, 'finding')} in ${counted(files, 'file')}`,
    ...findings.slice(0, ROWS_SHOWN).map((found) => `${withPlace(found)} (${found.tier})`),
    ...(rest > 0 ? [`And ${rest} more. Name a folder, or leave out --raw.`] : []),
  ].join('\n');
}

function weighed(assessment: Assessment): string {
  const {
    touched_loc: touched,
    essential_loc: essential,
    ratio,
    threshold,
    over_budget: isOver,
  } = assessment.bloat_budget;
  return [
    listed(assessment),
    ...assessment.regressed.map((found) => `Came back: ${withPlace(found)}`),
    `${touched} lines, of which about ${essential} are needed: ${ratio}, ${isOver ? 'over' : 'within'} the budget of ${threshold}.`,
  ].join('\n');
}

const scan = defineVerb({
  name: 'distill scan',
  summary: 'Find dead, repeated and needlessly bulky code',
  effect: 'read',
  tree: 'optional',
  args,
  flags,
  examples: ['distill scan src --raw'],
  run(input, context) {
    const { regressed: _, bloat_budget: __, ...found } = assess(context, input);
    return found;
  },
  raw: listed,
});

const analyze = defineVerb({
  name: 'distill analyze',
  summary: 'Weigh the bloat against its budget, and name what had been removed and came back',
  effect: 'read',
  tree: 'optional',
  args,
  flags,
  examples: ['distill analyze --since main --bloat-threshold 1.2 --gate --raw'],
  run: (input, context) => assess(context, input),
  raw: weighed,
  passes: ({ bloat_budget: budget }) => !budget.over_budget,
});

const report = defineVerb({
  name: 'distill report',
  summary: 'Analyze, and remember what is new and what has gone, for later sessions',
  effect: 'write',
  args,
  flags,
  examples: ['distill report --raw'],
  orchestrate(input, context) {
    const survey = surveyBloat(context);
    const assessment = assess(context, input, survey);
    const present = new Set(survey.findings.map(({ id }) => id));
    const resolved = context.transact((tree) => {
      const memory = readMemory(tree);
      const fresh = assessment.findings.filter(({ id }) => !memory.has(id));
      const gone = [...memory.values()].filter(({ id, fate }) => fate === 'seen' && !present.has(id));
      remember(tree, [
        ...gone.map((entry) => ({ ...entry, fate: 'resolved' as const })),
        ...fresh.map(({ id, file, message }) => ({ id, fate: 'seen' as const, note: `${file}: ${message}` })),
      ]);
      return gone.length;
    });
    return { ...assessment, resolved, memory_file: memoryPath(context.tree) };
  },
  raw: (result) => `${weighed(result)}\n${result.resolved} resolved since the last report.`,
});

export const verbs = [scan, analyze, report];
