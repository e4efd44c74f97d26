// What finished plans left behind, from their summaries.
import { archivedPhaseFolders, folderContents, phaseFolders } from '../../../planning/phase-folders';
import { padPhase } from '../../../planning/phase-id';
import { allPhases } from '../../../planning/phases';
import { readSummary, type Summary } from '../../../planning/summary';
import { oneWord, optional } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';

const EXTRACTS = {
  one_liner: (summary: Summary) => summary.oneLiner ?? null,
  key_files: (summary: Summary) => summary.keyFiles,
  tech_added: (summary: Summary) => summary.techAdded,
  patterns: (summary: Summary) => summary.patterns,
  decisions: (summary: Summary) => summary.keyDecisions.map(withRationale),
  requirements_completed: (summary: Summary) => summary.requirementsCompleted,
};

function withRationale(decision: string): { summary: string; rationale: string | null } {
  const separator = / — |: /.exec(decision);
  if (!separator) return { summary: decision, rationale: null };
  const rationale = decision.slice(separator.index + separator[0].length);
  return { summary: decision.slice(0, separator.index), rationale };
}

function distinct(
  summaries: readonly Summary[],
  key: 'provides' | 'affects' | 'patterns' | 'techAdded',
): string[] {
  return [...new Set(summaries.flatMap((summary) => summary[key]))];
}

const extract = defineVerb({
  name: 'summary-extract',
  summary: "Print the main facts of a plan's summary",
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath('The summary') },
  flags: {
    fields: optional(
      oneWord(
        'text',
        'Only these keys, with commas between',
        `some of: ${Object.keys(EXTRACTS).join(', ')}`,
        (word) => {
          const names = word.split(',').map((name) => name.trim());
          return names.every((name) => name === 'path' || Object.hasOwn(EXTRACTS, name)) ? names : undefined;
        },
      ),
    ),
  },
  examples: ['summary-extract .planning/phases/02-loans/02-01-summary.md --fields one_liner,key_files'],
  run({ file, fields }, { tree }) {
    const summary = readSummary(tree, file);
    const wanted = Object.entries(EXTRACTS).filter(([name]) => fields?.includes(name) ?? true);
    return { path: file, ...Object.fromEntries(wanted.map(([name, read]) => [name, read(summary)])) };
  },
});

const digest = defineVerb({
  name: 'history-digest',
  summary: 'Gather what every phase provided, decided and added, archived milestones included',
  effect: 'read',
  examples: ['history-digest'],
  run(_, { tree }) {
    const names = new Map(allPhases(tree).map(({ folder, name }) => [folder?.path, name]));
    const phases = new Map<string, { name: string; summaries: Summary[] }>();
    // Numbers may start again in a new milestone. The live phase keeps the plain one.
    for (const folder of [...phaseFolders(tree), ...archivedPhaseFolders(tree)]) {
      const summaries = folderContents(tree, folder).summaries.map((path) => readSummary(tree, path));
      const number = padPhase(folder.number);
      const key = phases.has(number) ? [folder.archivedIn, folder.name].filter(Boolean).join('/') : number;
      const name = names.get(folder.path) ?? folder.slug.replaceAll('-', ' ');
      if (summaries.length > 0) phases.set(key, { name, summaries });
    }
    const described = [...phases].map(([key, { name, summaries }]) => {
      const [provides, affects, patterns] = (['provides', 'affects', 'patterns'] as const).map((list) =>
        distinct(summaries, list),
      );
      return [key, { name, provides, affects, patterns }] as const;
    });
    return {
      phases: Object.fromEntries(described),
      decisions: [...phases].flatMap(([phase, { summaries }]) =>
        summaries.flatMap(({ keyDecisions }) => keyDecisions.map((decision) => ({ phase, decision }))),
      ),
      tech_stack: distinct(
        [...phases.values()].flatMap(({ summaries }) => summaries),
        'techAdded',
      ),
    };
  },
});

export const verbs = [extract, digest];
