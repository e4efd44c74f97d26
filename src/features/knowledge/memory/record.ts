// The two ways into an agent's memory: by hand, and through the gate that asks for an observed failure.
import { setting } from '../../../planning/config';
import {
  appendLessons,
  type Lesson,
  memoryPath,
  moveOut,
  quarantineLesson,
  readMemory,
} from '../../../planning/memory';
import { readEvents, sessionIds } from '../../../planning/traces';
import type { EditableTree, Tree } from '../../../planning/tree';
import { oneLine } from '../../../text/lines';
import type { Surroundings } from '../../../verb/context';
import { readFindings } from '../../evidence/findings/ledger';
import { citationProblem, requireCitations } from '../citations';
import { isDirective } from '../directives';
import { admitted } from '../others-text';
import { MAX_ENTRIES, overCap, wordingOf } from './standing';

export const MAX_LESSON = 1000;

type Writer = Pick<Surroundings, 'env' | 'notify'> & { readonly tree: EditableTree };

export interface Appended {
  readonly appended: boolean;
  readonly file: string;
  readonly count: number;
  readonly quarantined: boolean;
  /** How many of the oldest entries the cap moved to the archive. */
  readonly archived: number;
}

export function appendToMemory(writer: Writer, agent: string, given: Lesson): Appended {
  const { tree } = writer;
  const file = memoryPath(tree, agent);
  const lesson = { ...given, text: oneLine(admitted(writer, 'An entry', given.text, MAX_LESSON)) };
  requireCitations(tree.root.projectDir, lesson.cites ?? []);
  const quarantined = isDirective(lesson.text);
  if (quarantined) quarantineLesson(tree, agent, lesson);
  else appendLessons(tree, agent, [lesson]);
  const memory = readMemory(tree, agent);
  const entries = memory?.entries ?? [];
  const oldest = setting(tree, 'memory.auto_optimize') ? overCap(entries, MAX_ENTRIES) : [];
  if (memory) moveOut(tree, memory, oldest);
  const count = entries.length - oldest.length;
  return { appended: !quarantined, file, count, quarantined, archived: oldest.length };
}

export interface Claim {
  readonly lesson: string;
  readonly cites: readonly string[];
  /** The id of a fixed finding. */
  readonly finding?: string;
  /** The id of a trace session. */
  readonly trace?: string;
}

export type Recorded =
  | { readonly recorded: true; readonly reason: null; readonly file: string; readonly evidence: string }
  | { readonly recorded: false; readonly reason: string; readonly detail: string };

type Refusal = readonly [reason: string, detail: string];

function evidenceRefusal(tree: Tree, { finding, trace }: Claim): Refusal | undefined {
  if (finding !== undefined) {
    const status = readFindings(tree).findings.find(({ id }) => id === finding)?.status;
    if (!status) return ['unknown_finding', `There is no finding ${finding}.`];
    return status === 'fixed'
      ? undefined
      : ['finding_not_fixed', `${finding} is ${status}, so its cure is unproved.`];
  }
  if (trace === undefined)
    return ['no_evidence', 'Name a fixed finding with --finding, or a session with --trace.'];
  const hasEvents = sessionIds(tree).includes(trace) && readEvents(tree, trace).events.length > 0;
  return hasEvents ? undefined : ['unknown_trace', `There is no trace session ${trace} with events.`];
}

function lessonRefusal(
  tree: Tree,
  agent: string,
  text: string,
  cites: readonly string[],
): Refusal | undefined {
  if (cites.length === 0)
    return ['no_citation', 'Say with --cites where in the project it can be seen to hold.'];
  const problem = cites.map((cite) => citationProblem(tree.root.projectDir, cite)).find(Boolean);
  if (problem) return ['bad_citation', `${problem}.`];
  if (isDirective(text)) return ['directive', 'It reads as an order to a model, not as a lesson.'];
  const isKnown = readMemory(tree, agent)?.entries.some((entry) => wordingOf(entry.text) === wordingOf(text));
  return isKnown ? ['duplicate', `${agent} has that lesson already.`] : undefined;
}

/** A refusal is an answer, and writes nothing. */
export function recordLesson(writer: Writer, agent: string, claim: Claim): Recorded {
  const file = memoryPath(writer.tree, agent);
  const text = oneLine(admitted(writer, 'A lesson', claim.lesson, MAX_LESSON));
  const refusal = evidenceRefusal(writer.tree, claim) ?? lessonRefusal(writer.tree, agent, text, claim.cites);
  if (refusal) return { recorded: false, reason: refusal[0], detail: refusal[1] };
  const evidence = claim.finding === undefined ? `trace:${claim.trace}` : `finding:${claim.finding}`;
  appendToMemory(writer, agent, { text, cites: claim.cites, evidence });
  return { recorded: true, reason: null, file, evidence };
}
