// Reads from the disk where the project stands. Nothing that a host says comes into it.
import { join } from 'node:path';
import { PanError } from '../../../error';
import { leadingPhaseId } from '../../../planning/phase-id';
import { allPhases, findPhase, openPhases, type Phase, phaseDetails } from '../../../planning/phases';
import { statesItsNeeds } from '../../../planning/roadmap/sections';
import { Tree } from '../../../planning/tree';
import { readBytes } from '../../../platform/files';
import { headCommit } from '../../../platform/git';
import { sha256 } from '../../../platform/hash';
import { readSettled } from '../../../store/snapshot';
import { DiskView } from '../../../store/view';
import type { ReadContext } from '../../../verb/context';
import { isGenerated, isTooling } from '../../evidence/changes/file-kinds';
import { fingerprintOf } from '../../evidence/changes/fingerprint';
import { listFiles } from '../../evidence/changes/listing';
import { guidedMove } from '../../lifecycle/next/guide';
import type { Move } from '../../lifecycle/next/move';
import { dependenciesOf } from '../../lifecycle/roadmap/slice';
import type { Due, Seen } from './events';
import { FROM_IDEA, type RunState } from './state';

export const IDEA = 'idea.md';

type Known = Pick<RunState, 'options' | 'setAside' | 'refusals'>;

/** Runs `read` on the tree as it is now. A tree that an agent has broken gives `orElse`. */
export function afresh<T>(
  context: ReadContext,
  read: (fresh: ReadContext) => T,
  orElse: (error: PanError) => T,
): T {
  const { root } = context.tree;
  try {
    return readSettled(context.store, () =>
      read({ ...context, tree: new Tree(root, new DiskView(root.projectDir)) }),
    );
  } catch (error) {
    if (error instanceof PanError) return orElse(error);
    throw error;
  }
}

export function survey(context: ReadContext, known: Known): Pick<Seen, 'due' | 'open_phases'> {
  return afresh<Pick<Seen, 'due' | 'open_phases'>>(
    context,
    (fresh) => ({
      due: whatIsDue(fresh, known),
      open_phases: openPhases(fresh.tree).map(({ number }) => number),
    }),
    ({ message, details }) => ({
      due: { kind: 'unreadable', reason: `${message} ${details.remedy}` },
      open_phases: [],
    }),
  );
}

function whatIsDue(context: ReadContext, known: Known): Due {
  const { options, setAside } = known;
  const isAside = (phase: string | null): boolean => setAside.some((need) => need.phase === phase);
  const due = dueIn(context, known, options.phase);
  const phase = due.kind === 'work' ? due.work.phase : due.kind === 'person' ? due.need.phase : undefined;
  if (phase === undefined || !isAside(phase)) return due;
  const other = openPhases(context.tree).find(
    (open) => !options.phase && phase && !isAside(open.number) && standsAlone(context.tree, open),
  );
  if (other) return dueIn(context, known, other.number);
  return { kind: 'blocked', reason: 'What is left needs a person, or depends on work that does.' };
}

/** A phase that does not say what it depends on is taken to need those before it. */
function standsAlone(tree: Tree, phase: Phase): boolean {
  return (
    statesItsNeeds(phaseDetails(tree, phase)) &&
    dependenciesOf(tree, phase).every(({ complete, setAside }) => complete || setAside)
  );
}

/** What is due in one phase, or without one, in the project. */
export function dueIn(context: ReadContext, { refusals }: Known, phase: string | null): Due {
  const opening = phase === null ? openingWork(context) : undefined;
  if (opening) return opening;
  const id = phase === null ? undefined : leadingPhaseId(phase);
  const due = dueOf(context, guidedMove(context, { phase: id, stage: undefined }));
  if (due.kind !== 'work' || !refusals.has(due.work.position)) return due;
  // The files do not show that the gate refused, so `next-action` would only send the phase to it again.
  const gaps = guidedMove(context, { phase: leadingPhaseId(due.work.phase ?? ''), stage: 'gaps' });
  return dueOf(context, {
    ...gaps,
    reason: `The gate refused the phase:\n${refusals.get(due.work.position)}`,
  });
}

/** What leads from a written idea to a roadmap that has been submitted. */
function openingWork(context: ReadContext): Due | undefined {
  const { tree } = context;
  const move = tree.has('state') ? undefined : guidedMove(context, { phase: undefined, stage: 'project' });
  if (move?.action !== 'new_project') return undefined;
  const idea = tree.path(IDEA);
  if (move.step || !tree.files.kind(idea)) return dueOf(context, move);
  const agent = { agent: 'pan-roadmapper', prompt: `The idea is in ${idea}.` };
  return {
    kind: 'work',
    work: { phase: null, step: FROM_IDEA, reason: move.reason, position: FROM_IDEA, run: [], agent },
  };
}

export function phaseNumbered(tree: Tree, number: string): Phase | undefined {
  const id = leadingPhaseId(number);
  return id ? findPhase(tree, id) : undefined;
}

function dueOf({ tree }: ReadContext, { action, phase: number, reason, command, step }: Move): Due {
  const phase = phaseNumbered(tree, number ?? '');
  if (phase ? phase.complete : action === 'audit_milestone' || action === 'new_milestone')
    return { kind: 'done', reason };
  const [agent] = step?.agents ?? [];
  if (!step || (step.ask && !agent)) {
    const detail = [reason, step?.ask].filter(Boolean).join('\n');
    return {
      kind: 'person',
      need: { phase: number ?? null, why: 'question', detail, command: command ?? null },
    };
  }
  const position = sha256(JSON.stringify([number, step.name, reason, agent?.prompt, phase?.plans.length]));
  return {
    kind: 'work',
    work: {
      phase: number ?? null,
      step: step.name,
      reason,
      position: position.slice(0, 16),
      run: step.run ?? [],
      agent,
    },
  };
}

/** Stands for the code, the documents, and the planning files of one phase or of all. What hooks write is left out. */
export function markOf(context: ReadContext, phase?: string | null): string {
  const read = (fresh: ReadContext): unknown[] => {
    const { tree, project } = fresh;
    const folders = allPhases(tree).flatMap(({ number, folder }) =>
      folder && (!phase || number === phase) ? folder.path : [],
    );
    const files = folders.flatMap((folder) =>
      tree.files.list(folder).flatMap(({ name, kind }) => (kind === 'file' ? `${folder}/${name}` : [])),
    );
    const hashes = [tree.documentPath('roadmap'), tree.path('config.json'), ...files].map((path) => [
      path,
      sha256(readBytes(join(project.dir, path)) ?? ''),
    ]);
    const listing = listFiles(fresh);
    const isWork = (path: string): boolean => !isTooling(path, tree.root.treeDir) && !isGenerated(path);
    return [
      headCommit(project),
      listing && fingerprintOf(listing, [...listing.keys()].filter(isWork)),
      hashes,
    ];
  };
  return sha256(JSON.stringify(afresh(context, read, ({ message }) => [message]))).slice(0, 16);
}
