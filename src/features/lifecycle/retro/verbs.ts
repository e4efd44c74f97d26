import { appendLessons, readMemory } from '../../../planning/memory';
import { allPhases } from '../../../planning/phases';
import type { EditableTree, Tree } from '../../../planning/tree';
import { oneLine } from '../../../text/lines';
import { aligned, counted } from '../../../text/wording';
import { optional, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { versionParam } from '../milestone/at-hand';
import { milestoneScope } from '../milestone/scope';
import { wrongMoment } from '../prepare/moment';
import { measureRetro, type Pattern, type Retro } from './measure';

const patternLine = ({ pattern, count, phases, examples }: Pattern): string =>
  `${pattern}: ${counted(count, 'finding')} in phase ${phases.join(', ')}, such as "${oneLine(examples[0] ?? '')}"`;

/** Returns how many lessons were new. */
function remember(tree: EditableTree, patterns: readonly Pattern[]): number {
  const known = new Set(readMemory(tree, 'pan-planner')?.entries.map(({ text }) => text));
  const fresh = patterns
    .map((pattern) => ({ text: `Plan against what recurred. ${patternLine(pattern)}` }))
    .filter(({ text }) => !known.has(text));
  appendLessons(tree, 'pan-planner', fresh);
  return fresh.length;
}

function describe(retro: Retro): string {
  const rate = retro.first_try_rate_pct;
  const rows = retro.phases.map((one) =>
    [
      `${one.phase} ${one.name}`,
      one.plans,
      one.gap_plans,
      one.failed_plan_checks,
      one.failed_reviews,
      one.failed_verifications,
    ].map(String),
  );
  const list = (title: string, patterns: readonly Pattern[]): string[] =>
    patterns.length > 0
      ? [[title, ...patterns.map((pattern) => `- ${patternLine(pattern)}`)].join('\n')]
      : [];
  return [
    `${retro.phases_completed} of ${counted(retro.phases_planned, 'phase')} complete, ${retro.phases_inserted} inserted. ${
      rate === null
        ? 'None has been verified.'
        : `${rate}% of the ${retro.phases_verified} verified passed at the first try.`
    }`,
    aligned([
      ['Phase', 'Plans', 'For gaps', 'Failed checks', 'Failed reviews', 'Failed verifications'],
      ...rows,
    ]),
    ...list('Kinds of finding that recur:', retro.common_gap_patterns),
    ...list('Files that findings keep naming:', retro.hot_spots),
  ].join('\n\n');
}

function phasesOf(tree: Tree, version: string | undefined): Parameters<typeof measureRetro>[1] {
  return version ? milestoneScope(tree, version).phases : allPhases(tree).filter(({ setAside }) => !setAside);
}

const retro = defineVerb({
  name: 'retro',
  summary: 'Count how the phases went: what passed at once, what came back, and which faults recur',
  effect: 'write',
  flags: {
    milestone: optional({ ...versionParam, summary: 'Only the phases of this milestone' }),
    writeMemory: toggle("Also add the recurring kinds of finding to the planner's memory file"),
  },
  examples: ['retro --raw', 'retro --milestone v1.0 --write-memory'],
  orchestrate({ milestone, writeMemory }, context) {
    const phases = phasesOf(context.tree, milestone);
    if (phases.length === 0) throw wrongMoment(context, 'no_phases', 'There are no phases to look back on.');
    const measured = measureRetro(context.tree, phases);
    const written = writeMemory
      ? context.transact((tree) => remember(tree, measured.common_gap_patterns))
      : 0;
    return {
      ...measured,
      retrospective_path: context.tree.path('retrospective.md'),
      memory_entries_written: written,
    };
  },
  raw: describe,
});

export const verbs = [retro];
