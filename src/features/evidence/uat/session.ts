// A phase's UAT as verbs see it: its tests to begin with, one test by number, and its state as an answer.
import { PanError } from '../../../error';
import { type Phase, phaseDetails } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { readPhaseUat, type Uat, type UatTally, uatTally, type UatTest } from '../../../planning/uat';
import { type NewTest, uatStatus } from '../../../planning/uat-edit';
import { readPhaseVerification } from '../../../planning/verification';
import { aligned } from '../../../text/wording';
import { wordingOf } from '../findings/identity';

export interface UatView extends UatTally {
  readonly phase: string;
  readonly path: string | null;
  readonly status: string;
  readonly tests: { number: number; name: string; expected: string | null; result: string }[];
  /** The number of the first pending test. */
  readonly next: number | null;
  /** The open ones. */
  readonly gaps: {
    test: number | null;
    truth: string;
    reason: string | null;
    severity: string | null;
    root_cause: string | null;
    missing: readonly string[];
    debug_session: string | null;
  }[];
}

/**
 * The tests that `uat` lacks. The verifier's checks for a person are always among them, since a passed UAT
 * stands for their approval. The roadmap's criteria stand in when a new UAT is given no tests.
 */
export function missingTests(tree: Tree, phase: Phase, uat: Uat, given: readonly string[]): NewTest[] {
  const checks = readPhaseVerification(tree, phase)?.humanChecks ?? [];
  const own = given.length > 0 || uat.tests.length > 0 ? given.map(parseTest) : criteriaOf(tree, phase);
  const wanted = [
    ...own,
    ...checks.map(({ test, expected }) => ({ name: test, expected: expected ?? test })),
  ];
  const known = new Set(uat.tests.map(({ name }) => wordingOf(name)));
  return wanted.filter(({ name }) => name.trim() && known.size < known.add(wordingOf(name)).size);
}

function parseTest(text: string): NewTest {
  const split = text.indexOf(' => ');
  return split > 0
    ? { name: text.slice(0, split), expected: text.slice(split + 4) }
    : { name: text, expected: text };
}

function criteriaOf(tree: Tree, phase: Phase): NewTest[] {
  return phaseDetails(tree, phase).successCriteria.map((criterion) => ({
    name: criterion,
    expected: criterion,
  }));
}

export function requireTest(tree: Tree, phase: Phase, number: number): { uat: Uat; test: UatTest } {
  const uat = readPhaseUat(tree, phase);
  if (!uat?.tests.length) {
    throw new PanError('uat_not_found', `Phase ${phase.number} has no UAT tests.`, {
      remedy: `Run "pan-tools uat start ${phase.number}" first.`,
    });
  }
  const [test, twin] = uat.tests.filter((candidate) => candidate.number === number);
  if (test && !twin) return { uat, test };
  if (twin) {
    throw new PanError(
      'uat_test_ambiguous',
      `${uat.path}, line ${twin.section.from}: a second test has the number ${number}.`,
      {
        remedy: 'Give each test its own number, and run this again.',
      },
    );
  }
  throw new PanError('uat_test_not_found', `${uat.path} has no test ${number}.`, {
    remedy: `Run "pan-tools uat status ${phase.number} --raw" to see its tests.`,
  });
}

export function viewOfUat(phase: Phase, uat: Uat | undefined): UatView {
  const { tests, gaps } = uat ?? { tests: [], gaps: [] };
  return {
    phase: phase.padded,
    path: uat?.path ?? null,
    status: uat ? uatStatus(uat) : 'not_started',
    ...uatTally({ tests, gaps }),
    tests: tests.map(({ number, name, expected, result }) => ({
      number,
      name,
      expected: expected ?? null,
      result,
    })),
    next: tests.find(({ result }) => result === 'pending')?.number ?? null,
    gaps: gaps
      .filter(({ isOpen }) => isOpen)
      .map((gap) => ({
        test: gap.test ?? null,
        truth: gap.truth,
        reason: gap.reason ?? null,
        severity: gap.severity ?? null,
        root_cause: gap.rootCause ?? null,
        missing: gap.missing,
        debug_session: gap.debugSession ?? null,
      })),
  };
}

export function describeTally({ phase, total, passed, issues, pending, skipped, accepted }: UatView): string {
  if (total === 0) return `Phase ${phase} has no UAT tests.`;
  const counts = `${passed} of ${total} passed, ${issues} with an issue, ${skipped} skipped, ${pending} pending`;
  return `Phase ${phase} UAT: ${counts}.${accepted ? ' Accepted.' : ''}`;
}

export function describeUat(view: UatView): string {
  const tests = view.tests.map(({ number, result, name, expected }) => [
    `${number}.`,
    result,
    expected && expected !== name ? `${name} => ${expected}` : name,
  ]);
  const gaps = view.gaps.map(
    ({ test, reason, truth, root_cause }) =>
      `Gap in test ${test ?? '?'}: ${reason ?? truth} (cause: ${root_cause ?? 'not diagnosed'})`,
  );
  return [describeTally(view), aligned(tests, '  '), ...gaps].filter(Boolean).join('\n');
}
