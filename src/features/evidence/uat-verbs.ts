import { PanError, UsageError } from '../../error';
import { appendFindingRows } from '../../planning/findings-file';
import { type Phase, phaseFilePath, requirePhase } from '../../planning/phases';
import type { EditableTree } from '../../planning/tree';
import { readPhaseUat, readUat, type Uat, UAT_RESULTS, UAT_SEVERITIES } from '../../planning/uat';
import {
  type Answer,
  newUat,
  openGapOf,
  settledText,
  withAnswer,
  withGapKeys,
  withTests,
} from '../../planning/uat-edit';
import { timestamp } from '../../platform/clock';
import { oneLine } from '../../text/lines';
import { choice, integer, many, optional, phaseId, text } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { rowsForAnswer } from './uat/ledger-rows';
import {
  describeTally,
  describeUat,
  missingTests,
  requireTest,
  type UatView,
  viewOfUat,
} from './uat/session';

const args = { phase: phaseId('The phase under test') };
const testNumber = integer('The number of the test', 1);

function save(tree: EditableTree, phase: Phase, uat: Uat): UatView {
  tree.files.write(uat.path, settledText(uat, timestamp()));
  return viewOfUat(phase, readUat(tree, uat.path));
}

const start = defineVerb({
  name: 'uat start',
  summary:
    "Begin a phase's acceptance tests, or add to them; the verifier's checks for a person are always included",
  effect: 'write',
  args,
  flags: {
    tests: optional(
      many(text('Each as "what to do => what should happen"; by default the success criteria')),
    ),
  },
  examples: ['uat start 2 --tests "Borrow a book twice => The second loan is refused"'],
  run({ phase: id, tests = [] }, { tree }) {
    const phase = requirePhase(tree, id);
    const title = `Phase ${phase.number}: ${phase.name} - Acceptance tests`;
    const uat =
      readPhaseUat(tree, phase) ??
      newUat(phaseFilePath(tree, phase, 'uat'), phase.folder?.name ?? phase.padded, title, timestamp());
    const added = missingTests(tree, phase, uat, tests);
    if (added.length + uat.tests.length === 0) {
      throw new PanError('no_tests', `Phase ${phase.number} has no success criteria to make tests from.`, {
        remedy: 'Name the tests: --tests "what to do => what should happen".',
      });
    }
    const view = added.length > 0 ? save(tree, phase, withTests(uat, added)) : viewOfUat(phase, uat);
    return { ...view, added: added.length };
  },
  raw: describeUat,
});

function checked({ result, reported, severity, reason }: Answer): Answer {
  if (result === 'issue' && !reported)
    throw new UsageError('An issue needs what the user saw.', 'Add --reported "their own words".');
  if (result === 'skipped' && !reason)
    throw new UsageError('A skipped test needs a reason.', 'Add --reason "why".');
  if (result === 'issue') return { result, reported, severity: severity ?? 'major', reason };
  if (severity)
    throw new UsageError('Only an issue has a severity.', 'Use --result issue, or leave --severity out.');
  return { result, reported, reason };
}

const record = defineVerb({
  name: 'uat record',
  summary:
    "Record the user's answer to one acceptance test; an issue opens a gap and a finding, a pass closes them",
  effect: 'write',
  args,
  flags: {
    test: testNumber,
    result: choice('How it went', UAT_RESULTS),
    reported: optional(text('What the user saw, in their own words')),
    severity: optional(choice('How bad an issue is; by default major', UAT_SEVERITIES)),
    reason: optional(text('Why the test was skipped')),
  },
  examples: [
    'uat record 2 --test 1 --result pass',
    'uat record 2 --test 2 --result issue --reported "It lent it again" --severity major',
  ],
  run({ phase: id, test: number, ...given }, { tree }) {
    const answer = checked(given);
    const phase = requirePhase(tree, id);
    const { uat: before, test } = requireTest(tree, phase, number);
    const uat = withAnswer(before, test, answer);
    appendFindingRows(tree, rowsForAnswer(tree, phase, uat, test, answer), timestamp());
    return { ...save(tree, phase, uat), recorded: true, test: number, result: answer.result };
  },
  raw: describeTally,
});

const diagnose = defineVerb({
  name: 'uat diagnose',
  summary: 'Add the root cause of a failed acceptance test to its gap, for the plans that will close it',
  effect: 'write',
  args,
  flags: {
    test: testNumber,
    rootCause: text('What causes it, with file and line'),
    missing: optional(many(text('Each change that would close the gap'))),
    session: optional(projectPath('The debug session that holds the evidence')),
  },
  examples: [
    'uat diagnose 2 --test 2 --root-cause "src/loan.js:12 never reads holder" --missing "Refuse a held book"',
  ],
  run({ phase: id, test: number, rootCause, missing, session }, { tree }) {
    const phase = requirePhase(tree, id);
    const { uat, test } = requireTest(tree, phase, number);
    const gap = openGapOf(uat, test);
    if (!gap) {
      throw new PanError('gap_not_found', `Test ${number} of ${uat.path} has no open gap.`, {
        remedy: `Run "pan-tools uat status ${phase.number} --raw" to see the gaps.`,
      });
    }
    const keys = { root_cause: oneLine(rootCause), missing: missing?.map(oneLine), debug_session: session };
    return save(tree, phase, withGapKeys(uat, gap, keys));
  },
  raw: ({ status }) => status,
});

const status = defineVerb({
  name: 'uat status',
  summary: "Show a phase's acceptance tests, their results and the open gaps",
  effect: 'read',
  args,
  examples: ['uat status 2 --raw'],
  run({ phase: id }, { tree }) {
    const phase = requirePhase(tree, id);
    return viewOfUat(phase, readPhaseUat(tree, phase));
  },
  raw: describeUat,
  passes: ({ accepted }) => accepted,
});

export const verbs = [start, record, diagnose, status];
