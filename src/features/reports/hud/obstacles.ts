// Whatever keeps the work from going on.
import { spell } from '../../../content/spelling';
import { orDamage, PanError } from '../../../error';
import { readDocument } from '../../../planning/document';
import { openPhases, type Phase } from '../../../planning/phases';
import { objectionsPath, openQuestion, questionsPath } from '../../../planning/questions';
import { listEntries } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { blockingFindings } from '../../evidence/findings/ledger';
import { awaitsGate, type GateStanding } from '../gate-standing';
import { phaseGraph } from '../phase-graph';

export interface Obstacle {
  /** What it is counted as. */
  readonly kind: string;
  readonly text: string;
  readonly detail?: string | undefined;
  readonly phase?: Phase;
}

export type GateOf = (phase: Phase) => GateStanding | PanError;
type Source = (tree: Tree, gateOf: GateOf) => Obstacle[];

const questions: Source = (tree) =>
  openPhases(tree).flatMap((phase) => {
    const paths = [
      ...phase.plans.filter(({ summaryPath }) => !summaryPath).map(questionsPath),
      objectionsPath(tree, phase),
    ];
    const detail = spell(`An executor waits for your answer: \`/pan:exec-phase ${phase.number}\``);
    return paths
      .flatMap((path) => openQuestion(tree, path) ?? [])
      .map(({ text }) => ({ kind: 'question', text, detail, phase }));
  });

const blockers: Source = (tree) => {
  const state = readState(tree);
  return (state ? listEntries(state, 'blockers') : []).map(({ text }) => ({ kind: 'blocker', text }));
};

const seriousFindings: Source = (tree) =>
  openPhases(tree).flatMap((phase) =>
    blockingFindings(tree, phase).map(({ summary, severity, where }) => ({
      kind: 'serious finding',
      text: summary,
      detail: `A ${severity} finding${where ? ` at \`${where}\`` : ''}`,
      phase,
    })),
  );

/** A verification that is still to come is the next step and no obstacle, and findings are counted by themselves. */
const refusals: Source = (tree, gateOf) =>
  openPhases(tree)
    .filter(awaitsGate)
    .flatMap((phase) => {
      const gate = gateOf(phase);
      return (gate instanceof PanError ? [] : gate.reasons)
        .filter(({ code }) => code !== 'no_verification' && code !== 'open_findings')
        .map(({ message, remedy }) => ({
          kind: 'gate refusal',
          text: message,
          detail: spell(remedy),
          phase,
        }));
    });

const cycles: Source = (tree) =>
  phaseGraph(tree).cycles.map((cycle) => ({
    kind: 'cycle',
    text:
      cycle.length > 1
        ? `Phases ${cycle.map(({ number }) => number).join(', ')} wait for each other.`
        : `Phase ${cycle[0]?.number} waits for itself.`,
    detail: 'Change a "Depends on" line in the roadmap.',
  }));

/** Only the page's title comes from this file, so no panel would report its damage. */
const description: Source = (tree) => {
  readDocument(tree, tree.documentPath('project'));
  return [];
};

export function findObstacles(tree: Tree, gateOf: GateOf): Obstacle[] {
  const found = [questions, blockers, seriousFindings, refusals, cycles, description].map((source) =>
    orDamage(() => source(tree, gateOf)),
  );
  const damaged = new Map(
    found.flatMap((one) =>
      one instanceof PanError ? [[one.message, spell(one.details.remedy)] as const] : [],
    ),
  );
  return [
    ...[...damaged].map(([text, detail]) => ({ kind: 'damaged file', text, detail })),
    ...found.flatMap((one) => (one instanceof PanError ? [] : one)),
  ];
}
