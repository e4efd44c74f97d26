// The blast radius of a phase: what it touches, what leans on that, and what waits for it.
import { join } from 'node:path';
import { placeOf } from '../../../planning/finding-terms';
import { openPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { fileFacts } from '../../../platform/files';
import type { ReadContext } from '../../../verb/context';
import { type FindingView, selectFindings, viewOf } from '../../evidence/findings/selection';
import { progressStatus } from '../../lifecycle/progress/stage';
import { phaseGraph } from '../phase-graph';
import { filesToCome, mentionedFiles, roadmapText } from '../planned-files';
import { reachOf } from './reach';
import { findRisks, type Risk, RISK_SIGNALS, riskScore } from './risks';

export interface PhasePreview {
  readonly phase: string;
  readonly name: string;
  readonly status: string;
  readonly goal: string | null;
  /** Where the files come from. A phase without plans has only the roadmap's word. */
  readonly basis: 'plans' | 'roadmap';
  readonly files_mentioned: readonly string[];
  readonly files_existing: readonly string[];
  /** The source files that import those, directly or not, nearest first. */
  readonly dependents: readonly string[];
  readonly dependent_count: number;
  /** The tests whose imports lead to one of its files. */
  readonly tests: readonly string[];
  /** Existing source files of the phase that no test's imports lead to. */
  readonly untested: readonly string[];
  readonly shared_with: readonly { phase: string; files: string[] }[];
  readonly blocks: readonly string[];
  readonly open_findings: readonly FindingView[];
  readonly risk_signals: Readonly<Record<string, boolean>>;
  readonly risks: readonly Risk[];
  readonly risk_score: number;
}

const MAX_LISTED = 40;

export function previewPhase(context: ReadContext, phase: Phase): PhasePreview {
  const { tree, project } = context;
  const plans = readPhasePlans(tree, phase);
  const files = mentionedFiles(tree, phase, plans);
  const existing = files.filter((path) => !/^(?:\.\.\/|\/)/.test(path) && fileFacts(join(project.dir, path)));
  const texts = plans.map(({ path, objective, tasks }) => ({
    path,
    text: [objective, ...tasks.flatMap(({ name, action }) => [name, action])].join('\n'),
  }));
  const risks = findRisks(
    [...texts, { path: tree.documentPath('roadmap'), text: roadmapText(tree, phase) }],
    files,
  );
  const { dependents, tests, untested } = reachOf(context, existing);
  const graph = phaseGraph(tree);
  const inGraph = graph.phases.find(({ id }) => id === phase.id);
  const waiting = inGraph && graph.after(inGraph);
  return {
    phase: phase.number,
    name: phase.name,
    status: progressStatus(phase),
    goal: phaseDetails(tree, phase).goal ?? null,
    basis: plans.length > 0 ? 'plans' : 'roadmap',
    files_mentioned: files,
    files_existing: existing,
    dependents: dependents.slice(0, MAX_LISTED),
    dependent_count: dependents.length,
    tests: tests.slice(0, MAX_LISTED),
    untested,
    shared_with: openPhases(tree).flatMap((other) => {
      const shared =
        other.id === phase.id ? [] : filesToCome(tree, other).filter((path) => files.includes(path));
      return shared.length > 0 ? { phase: other.number, files: shared } : [];
    }),
    blocks: graph.phases.flatMap((other) => (other !== inGraph && waiting?.has(other) ? other.number : [])),
    open_findings: selectFindings(tree, { status: 'open' })
      .filter(({ where }) => files.includes(placeOf(where).file ?? ''))
      .map(viewOf),
    risk_signals: Object.fromEntries(
      RISK_SIGNALS.map((kind) => [kind, risks.some(({ signal }) => signal === kind)]),
    ),
    risks,
    risk_score: riskScore(risks, {
      files: files.length,
      dependents: dependents.length,
      untested: untested.length,
    }),
  };
}
