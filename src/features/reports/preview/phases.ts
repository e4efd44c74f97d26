import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { progressStatus } from '../../lifecycle/progress/stage';
import { criticalPath, type Dependency, type PhaseGraph, phaseGraph } from '../phase-graph';

export interface PhasesPreview {
  readonly phases: readonly {
    number: string;
    name: string;
    status: string;
    depends_on: string[];
    /** The roadmap does not say what it depends on, so it is taken to follow the phase before it. */
    assumed: boolean;
  }[];
  readonly parallel_batches: readonly string[][];
  readonly critical_path: readonly string[];
  readonly hidden_dependencies: readonly { phase: string; after: string; files: readonly string[] }[];
  readonly cycles: readonly string[][];
  /** In a cycle, or waiting for one. */
  readonly unschedulable: readonly string[];
  readonly mermaid: string;
}

const numbers = (phases: readonly Phase[]): string[] => phases.map(({ number }) => number);

export function previewPhases(tree: Tree): PhasesPreview {
  const graph = phaseGraph(tree);
  const scheduled = new Set(graph.batches.flat());
  return {
    phases: graph.phases.map((phase) => {
      const own = graph.dependencies.filter((one) => one.phase === phase && one.basis !== 'files');
      return {
        number: phase.number,
        name: phase.name,
        status: progressStatus(phase),
        depends_on: own.map(({ on }) => on.number),
        assumed: own.some(({ basis }) => basis === 'assumed'),
      };
    }),
    parallel_batches: graph.batches.map(numbers),
    critical_path: numbers(criticalPath(graph)),
    hidden_dependencies: graph.dependencies.flatMap(({ phase, on, files }) =>
      files ? { phase: phase.number, after: on.number, files } : [],
    ),
    cycles: graph.cycles.map(numbers),
    unschedulable: numbers(graph.phases.filter((phase) => !phase.complete && !scheduled.has(phase))),
    mermaid: mermaidOf(graph),
  };
}

const ARROWS: Readonly<Record<Dependency['basis'], string>> = {
  stated: '-->',
  assumed: '-.->',
  files: '-. shared files .->',
};

function mermaidOf({ phases, dependencies }: PhaseGraph): string {
  const ids = new Map(phases.map((phase, index) => [phase, `P${index + 1}`]));
  // Mermaid reads markup, markdown and its own directives even between quotes.
  const escaped = (text: string): string =>
    text.replace(/[^\p{L}\p{M}\p{N} .,/-]/gu, (character) => `#${character.codePointAt(0)};`);
  return [
    'graph LR',
    ...phases.map(
      (phase) =>
        `  ${ids.get(phase)}["${escaped(`${phase.number}. ${phase.name}`)}"]${phase.complete ? ':::done' : ''}`,
    ),
    ...dependencies.map(({ phase, on, basis }) => `  ${ids.get(on)} ${ARROWS[basis]} ${ids.get(phase)}`),
    '  classDef done fill:#e6f6ee,stroke:#22a56a,color:#151922',
  ].join('\n');
}
