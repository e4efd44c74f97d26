import type { Tree } from '../../planning/tree';
import type { OutsideContext } from '../../verb/context';
import { toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { allTracks, readChosenTrees } from '../lifecycle/all-tracks';
import { type Diagnosis, diagnose, ignoredByGit } from './health/diagnose';
import { combined, healthView, summarize, treeReport, type TreeReport } from './health/report';

interface OnDemand {
  repair: typeof import('./health/repair');
  'full-checks': typeof import('./health/full-checks');
  'convention-drift': typeof import('./health/convention-drift');
  'link-graph': typeof import('./health/link-graph');
  'standards-checks': typeof import('./health/standards-checks');
  consistency: typeof import('./health/consistency');
}

function load<Name extends keyof OnDemand>(name: Name): OnDemand[Name] {
  // oxlint-disable-next-line typescript/no-require-imports -- a plain check needs none of these
  return require(`./health/${name}`) as OnDemand[Name];
}

function examineTrees(
  context: OutsideContext,
  flags: { repair: boolean; full: boolean; standards: boolean; allTracks: boolean },
): readonly TreeReport[] {
  const examine = (tree: Tree): Diagnosis => {
    const { issues, notChecked } = diagnose(tree, { everyFile: flags.full });
    const standards = flags.standards && tree.exists ? load('standards-checks').checkStandards(tree) : [];
    return { issues: [...issues, ...ignoredByGit(tree, context.project), ...standards], notChecked };
  };
  const found = readChosenTrees(context, flags.allTracks, (tree) => ({ tree, ...examine(tree) }));
  if (!flags.repair) return found.map((diagnosis) => treeReport(diagnosis.tree, diagnosis));
  return load('repair').repairTrees(context, found, (tree, performed) => ({
    ...treeReport(tree, examine(tree)),
    repairs_performed: performed,
  }));
}

const health = defineVerb({
  name: 'validate health',
  summary: 'Check the planning tree for missing, damaged and disagreeing files, and mend what takes no guess',
  effect: 'write',
  tree: 'optional',
  flags: {
    repair: toggle('Mend what is repairable, keeping a copy of each file that changes'),
    full: toggle("Also open every file of the tree, and run the project's build and tests"),
    drift: toggle("Also check the uncommitted changes against the project's conventions"),
    links: toggle('Also check the links between documents and code'),
    standards: toggle("Also note the open items of the project's standards"),
    allTracks,
  },
  examples: ['validate health --raw', 'validate health --repair --dry-run', 'validate health --all-tracks'],
  alwaysGates: true,
  async orchestrate(flags, context) {
    const reports = examineTrees(context, flags);
    const isOurs = !reports.every(({ errors }) => errors.some(({ code }) => /^E00[16]$/.test(code)));
    const { issues = [], ...statuses } =
      flags.full && isOurs ? await load('full-checks').runFullChecks(context) : {};
    const { issues: drift = [], ...driftStatus } =
      flags.drift && isOurs ? load('convention-drift').checkDrift(context) : {};
    const { issues: links = [], ...linkGraph } = flags.links ? load('link-graph').checkLinks(context) : {};
    const tracks = { all_tracks: true, track_count: reports.length, tracks: reports };
    return {
      ...combined([...reports, summarize([...issues, ...drift, ...links])]),
      not_checked: [...new Set(reports.flatMap(({ not_checked }) => not_checked))],
      ...statuses,
      ...driftStatus,
      ...linkGraph,
      ...context.tree.describeRoot(),
      ...(flags.allTracks && tracks),
    };
  },
  passes: ({ status }) => status !== 'broken',
  view: (summary, _, flags) => healthView(summary, flags.allTracks),
});

const consistency = defineVerb({
  name: 'validate consistency',
  summary: 'Check that the roadmap, the phase folders and the plans in them agree',
  effect: 'read',
  examples: ['validate consistency', 'validate consistency --gate'],
  run(_, { tree }) {
    const { errors, warnings } = load('consistency').checkConsistency(tree);
    return {
      passed: errors.length === 0,
      errors,
      warnings,
      warning_count: warnings.length,
      ...tree.describeRoot(),
    };
  },
  passes: ({ passed }) => passed,
  raw: ({ passed }) => (passed ? 'passed' : 'failed'),
});

export const verbs = [health, consistency];
