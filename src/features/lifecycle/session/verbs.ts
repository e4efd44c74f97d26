// Pausing and resuming. The files already say what is due, so a pause only adds what lived in the conversation.
import { contentNames } from '../../../content/library';
import { spell } from '../../../content/spelling';
import { PanError, unlessDamaged } from '../../../error';
import { withoutBlock } from '../../../install/blocks';
import { handoffPath, readHandoffNote, renderHandoffNote } from '../../../planning/handoff-note';
import { toPhaseId } from '../../../planning/phase-id';
import { findPhase, type Phase, phaseDir } from '../../../planning/phases';
import { readPhasePlans } from '../../../planning/plan';
import { type QuickTask, unfinishedQuickTasks } from '../../../planning/quick-record';
import { editState, withField, withNewOrOldField } from '../../../planning/state/edit';
import { listEntries } from '../../../planning/state/lists';
import { readPosition, readState } from '../../../planning/state/state';
import type { Tree } from '../../../planning/tree';
import { timestamp } from '../../../platform/clock';
import { oneLine } from '../../../text/lines';
import type { ReadContext } from '../../../verb/context';
import { optional, text } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { nextMove } from '../next/decide';
import { engineCall, type Move } from '../next/move';
import { nextWave } from '../plan/order';
import { uncommittedFiles } from '../quick/evidence';
import { clearSpentNotes, spentNotes } from './spent-notes';

const MAX_LISTED = 30;
/** After these the user has to choose what comes next, so nothing is under way. */
const AT_REST: readonly Move['action'][] = ['audit_milestone', 'new_milestone'];

interface Standing {
  readonly move: Move;
  readonly phase: Phase | undefined;
  /** A quick task is short and interrupts the phase, so it is taken up first. */
  readonly quick: QuickTask | undefined;
}

function standingOf(context: ReadContext): Standing {
  const quick = context.tree.exists ? unfinishedQuickTasks(context.tree).at(-1) : undefined;
  if (quick) {
    const reason = `Quick task ${quick.number} is unfinished: ${quick.description}`;
    return { quick, phase: undefined, move: { action: 'execute', command: '/pan:quick', reason } };
  }
  const move = nextMove(context, undefined, undefined);
  return { quick, move, phase: move.phase ? findPhase(context.tree, toPhaseId(move.phase)) : undefined };
}

const noteFolder = (tree: Tree, phase: Phase | undefined): string =>
  phase ? phaseDir(tree, phase) : tree.root.treeDir;

/** An instruction file that holds only the installer's section is nobody's half-done work. */
function unfinishedFiles(context: ReadContext): string[] {
  const isInstallers = (path: string): boolean =>
    /^(?:AGENTS|CLAUDE|GEMINI)\.md$/.test(path) &&
    unlessDamaged(() => withoutBlock(path, context.tree.files.text(path) ?? path).trim()) === '';
  const paths = uncommittedFiles(context).filter((path) => !isInstallers(path));
  return paths.length > MAX_LISTED
    ? [...paths.slice(0, MAX_LISTED), `and ${paths.length - MAX_LISTED} more`]
    : [...paths];
}

const pause = defineVerb({
  name: 'session pause',
  summary: 'Write down where the work stands for a session that knows nothing, and commit that',
  effect: 'write',
  flags: {
    doing: text('What is half done, and how far it got'),
    next: text('The very next thing to do'),
    notes: optional(text('What was tried or learnt that no file shows')),
  },
  examples: [
    "session pause --doing 'Task 2 of 02-01: the test is written' --next 'Make it pass in src/loan.js'",
  ],
  orchestrate({ doing, next, notes }, context) {
    const { move, phase, quick } = standingOf(context);
    if (AT_REST.includes(move.action))
      throw new PanError('nothing_to_pause', `No work is under way. ${move.reason}`, {
        remedy: `When you come back, run ${move.command}.`,
      });
    const uncommitted = unfinishedFiles(context);
    const plans = phase ? readPhasePlans(context.tree, phase) : [];
    const path = handoffPath(noteFolder(context.tree, phase));
    const now = timestamp();
    const note = renderHandoffNote(
      {
        ...(phase && {
          phase: phase.folder?.name ?? phase.padded,
          plans: nextWave(phase, plans, plans.length).map(({ id }) => id),
        }),
        ...(quick && { quick: quick.number }),
        due: oneLine(move.reason),
        last_updated: now,
      },
      {
        current_state: doing,
        remaining_work: uncommitted.length > 0 ? `Not committed: ${uncommitted.join(', ')}` : undefined,
        context: notes,
        next_action: next,
      },
    );
    context.transact((tree) => {
      tree.files.write(path, note);
      const fields = Object.entries({
        'Last session': now,
        'Stopped At': doing,
        'Paused At': doing,
        'Resume File': path,
      });
      if (tree.has('state'))
        editState(
          tree,
          ...fields.map(([name, value]) => withNewOrOldField(name, value, 'Session Continuity')),
        );
    });
    const papers = quick ? [quick.folder] : phase ? [phaseDir(context.tree, phase)] : [];
    return { paused: true, path, uncommitted, ...commitBookkeeping(context, 'docs: pause the work', papers) };
  },
});

/** The call that prints the procedure of the command that is due, where going on needs no choice by the user. */
export function procedureFor(context: ReadContext, { action, command = '', step }: Move): string | undefined {
  const name = /^\/pan:([\w-]+)/.exec(command)?.[1] ?? '';
  const needsChoice = action === 'stop' || AT_REST.includes(action) || (action === 'new_project' && !step);
  return !needsChoice && contentNames('workflow').includes(name)
    ? engineCall(context, `show workflow ${name}`)
    : undefined;
}

const resume = defineVerb({
  name: 'session resume',
  summary: 'Say where the work stands, what the last session left, and which procedure goes on with it',
  effect: 'write',
  tree: 'optional',
  examples: ['session resume'],
  orchestrate(_, context) {
    const { tree } = context;
    const { move, phase } = standingOf(context);
    const [state, spent] = [readState(tree), spentNotes(tree)];
    const note = [noteFolder(tree, phase), tree.root.treeDir]
      .map((folder) => readHandoffNote(tree, folder))
      .find((found) => found && !spent.includes(found.path));
    const follow = procedureFor(context, move);
    const wasPaused = state !== undefined && readPosition(state).pausedAt !== undefined;
    // A note stays until its work is done, in case this session is cut short too.
    if (follow && (wasPaused || spent.length > 0)) {
      context.transact((editable) => {
        clearSpentNotes(editable);
        if (state)
          editState(editable, withField('paused at', 'None'), withField('resume file', note?.path ?? 'None'));
      });
      commitBookkeeping(context, 'docs: resume the work');
    }
    return {
      phase: move.phase ?? null,
      reason: move.reason,
      command: move.command ? spell(move.command) : null,
      follow: follow ?? null,
      handoff: note
        ? {
            paused_at: note.pausedAt ?? null,
            overtaken: note.due !== undefined && note.due !== oneLine(move.reason),
            text: note.text,
          }
        : null,
      uncommitted: unfinishedFiles(context),
      blockers: state ? listEntries(state, 'blockers').map((entry) => entry.text) : [],
    };
  },
});

export const verbs = [pause, resume];
