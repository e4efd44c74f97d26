import { PanError } from '../../../error';
import { requirePhase } from '../../../planning/phases';
import { addStandard, removeStandard, standardsPath } from '../../../planning/standards';
import type { Tree } from '../../../planning/tree';
import { closest } from '../../../text/suggest';
import { aligned } from '../../../text/wording';
import { choice, optional, phaseId, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { CATEGORIES, type Standard, STANDARDS } from './catalog';
import { type Chosen, chosenStandards, standardsTouchedBy } from './chosen';
import { recommendStandards } from './recommend';

const NONE_CHOSEN = 'The project has chosen no standard. "pan-tools standards recommend" suggests some.';

function requireStandard(typed: string): Standard {
  const standard = STANDARDS.find(({ id }) => id === typed.toLowerCase());
  if (standard) return standard;
  const suggestion = closest(
    typed.toLowerCase(),
    STANDARDS.map(({ id }) => id),
  );
  throw new PanError('standard_not_found', `There is no standard "${typed}".`, {
    remedy: suggestion ? `Did you mean ${suggestion}?` : '"pan-tools standards list --raw" shows them.',
  });
}

const chosenIds = (tree: Tree): string[] => chosenStandards(tree).map(({ id }) => id);

function standing({ id, section, total, open }: Chosen): {
  id: string;
  name: string;
  checked: number;
  total: number;
  open: readonly string[];
} {
  return { id, name: section.title, checked: total - open.length, total, open };
}

const list = defineVerb({
  name: 'standards list',
  summary: 'List the standards that a project can choose',
  effect: 'read',
  tree: 'optional',
  flags: { category: optional(choice('Only those of this kind', CATEGORIES)) },
  examples: ['standards list --category security --raw'],
  run(flags, { tree }) {
    const chosen = chosenIds(tree);
    const standards = STANDARDS.filter(({ category }) => category === (flags.category ?? category)).map(
      ({ id, name, category }) => ({ id, name, category, selected: chosen.includes(id) }),
    );
    return { standards, count: standards.length };
  },
  raw: ({ standards }) =>
    aligned(
      standards.map(({ id, name, category, selected }) => [id, category, name, selected ? 'selected' : '']),
    ),
});

const select = defineVerb({
  name: 'standards select',
  summary: "Add a standard's checklist to standards.md",
  effect: 'write',
  args: { id: text('The standard') },
  examples: ['standards select wcag-22'],
  run(input, { tree }) {
    const { id, name, checklist } = requireStandard(input.id);
    const isThere = chosenIds(tree).includes(id);
    if (!isThere) addStandard(tree, name, checklist);
    return {
      added: id,
      already_selected: isThere,
      project_standards: chosenIds(tree),
      path: standardsPath(tree),
    };
  },
  raw: ({ added, path }) => `${added} is in ${path}.`,
});

const remove = defineVerb({
  name: 'standards remove',
  summary: 'Take a standard and its checklist out of standards.md',
  effect: 'destructive',
  args: { id: text('The standard') },
  examples: ['standards remove wcag-22'],
  run({ id }, { tree }) {
    const chosen = chosenStandards(tree).find((one) => one.id === id.toLowerCase());
    if (!chosen) {
      throw new PanError('standard_not_selected', `The project has not chosen "${id}".`, {
        remedy: `It has: ${chosenIds(tree).join(', ') || 'none'}.`,
      });
    }
    removeStandard(tree, chosen);
    return { removed: chosen.id, project_standards: chosenIds(tree) };
  },
  raw: ({ removed }) => `Removed ${removed}.`,
});

const status = defineVerb({
  name: 'standards status',
  summary: "Count the ticked items of each of the project's standards",
  effect: 'read',
  examples: ['standards status --raw'],
  run(_, { tree }) {
    const checks = chosenStandards(tree).map(standing);
    const started = checks.some(({ checked }) => checked > 0) ? 'partial' : 'not_started';
    const overall = checks.every(({ open }) => open.length === 0) ? 'complete' : started;
    return { checks, overall_status: checks.length === 0 ? 'none' : overall };
  },
  passes: ({ checks }) => checks.every(({ open }) => open.length === 0),
  raw: ({ checks }) =>
    aligned(checks.map(({ name, checked, total }) => [name, `${checked}/${total}`])) || NONE_CHOSEN,
});

const recommend = defineVerb({
  name: 'standards recommend',
  summary: "Suggest the standards that the project's own files give a reason for",
  effect: 'read',
  tree: 'optional',
  examples: ['standards recommend --raw'],
  run(_, context) {
    const chosen = chosenIds(context.tree);
    return { recommendations: recommendStandards(context).filter(({ id }) => !chosen.includes(id)) };
  },
  raw: ({ recommendations }) =>
    aligned(recommendations.map(({ id, reason }) => [id, reason])) ||
    "The project's files give no reason for a further standard.",
});

const phaseTrack = defineVerb({
  name: 'standards phase-track',
  summary: 'Name the standards that a phase touches, and what is open in each',
  effect: 'read',
  args: { phase: phaseId('The phase') },
  examples: ['standards phase-track 2 --raw'],
  run({ phase: id }, { tree }) {
    const [phase, all] = [requirePhase(tree, id), chosenStandards(tree)];
    const compliance = standardsTouchedBy(tree, phase).map(({ standard, words }) => {
      const chosen = all.find((one) => one.standard === standard);
      return {
        id: standard.id,
        name: standard.name,
        because: words,
        selected: chosen !== undefined,
        ...(chosen && standing(chosen)),
      };
    });
    return { phase: phase.number, relevant_standards: compliance.map((one) => one.id), compliance };
  },
  raw: ({ phase, compliance }) =>
    aligned(
      compliance.map(({ id, because, selected, checked, total }) => [
        id,
        `"${because}"`,
        selected ? `${checked}/${total}` : 'not selected',
      ]),
    ) || `Phase ${phase} touches no standard.`,
});

const tools = defineVerb({
  name: 'standards tools',
  summary: "Name programs that check a standard, or all of the project's",
  effect: 'read',
  tree: 'optional',
  args: { id: optional(text('The standard')) },
  examples: ['standards tools wcag-22 --raw'],
  run(input, { tree }) {
    const wanted = input.id
      ? [requireStandard(input.id)]
      : chosenStandards(tree).flatMap(({ standard }) => standard ?? []);
    return {
      standards: wanted.map((standard) => ({ id: standard.id, tools: standard.tools })),
      unique_tools: [...new Set(wanted.flatMap((standard) => standard.tools))],
    };
  },
  raw: ({ standards }) => aligned(standards.map((one) => [one.id, one.tools.join(', ')])) || NONE_CHOSEN,
});

export const verbs = [list, select, remove, status, recommend, phaseTrack, tools];
