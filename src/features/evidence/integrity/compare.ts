// What became of the tests between two versions of the code. Pure.
import { groupBy } from '../../../text/groups';
import type { Located } from '../../../text/located';
import type { MovedTest } from '../testing/judge-run';
import { isVaguer } from './claims';
import { pairTests } from './pairing';
import { isRelated, restatementFinder } from './restatement';
import { type Assertion, isUntouched, type Test } from './test-file';

export type HarmKind =
  | 'test_deleted'
  | 'test_skipped'
  | 'test_not_run'
  | 'assertion_dropped'
  | 'assertion_disabled'
  | 'assertion_weakened'
  | 'assertion_cannot_fail'
  | 'command_narrowed';

export interface Violation extends Located {
  readonly kind: HarmKind;
  readonly test?: string;
}

export interface Comparison {
  readonly violations: Violation[];
  readonly warnings: Located[];
  readonly moved: MovedTest[];
  readonly added: Test[];
}

const REACH_ORDER = ['never', 'sometimes', 'always'];
/** Such a test may be there to show that a file compiles or an application starts, so it is only worth a look. */
const EMPTY_BODY = /^(?:|pass|\.\.\.|(?:async )?(?:function ?)?\(\w*\)(?: =>)? \{\s*\}[\s,]*\))$/;
const MAX_SUCCESSORS = 500;

const counts = ({ reach, strength }: Assertion): boolean => reach !== 'never' && strength !== 'empty';

/** `isDeclared` says whether a plan set out to change a file, which allows its assertions to be rewritten. */
export function compareTests(
  before: readonly Test[],
  after: readonly Test[],
  isDeclared: (file: string) => boolean,
): Comparison {
  const result: Comparison = { violations: [], warnings: [], moved: [], added: [] };
  const pairs = pairTests(before, after);
  const origins = new Map([...pairs].map(([old, now]) => [now, old]));
  const gains = new Map(after.map((test) => [test, gainedBy(test, origins.get(test))]));
  const isRestated = restatementFinder(gains);

  for (const old of before) {
    const now = pairs.get(old);
    if (now) {
      if (now.kind === 'test' && (now.title !== old.title || now.file !== old.file))
        result.moved.push({ from: old, to: now });
      checkMarkers(result, now, old);
      if (!isUntouched(old, now))
        checkAssertions(result, old, now, gains.get(now) ?? [], isRestated, isDeclared(now.file));
      continue;
    }
    const held = old.assertions().filter(counts);
    const wasMerged = held.length > 0 && held.every((assertion) => isRestated(assertion, old.file));
    // A test that never ran proved nothing.
    if (
      old.kind === 'helper' ||
      wasMerged ||
      old.markers.some(({ name, isConditional }) => !isConditional && name !== 'only')
    )
      continue;
    result.violations.push(violation('test_deleted', old, old.line, 'was deleted'));
  }
  for (const test of after) if (!origins.has(test) && test.kind === 'test') checkNewTest(result, test);
  return result;
}

function violation(kind: HarmKind, { file, title }: Test, line: number, what: string): Violation {
  return { kind, file, line, test: title, message: `"${title}" ${what}.` };
}

function warning({ file, title }: Test, line: number, what: string): Located {
  return { file, line, message: `"${title}" ${what}.` };
}

function gainedBy(test: Test, old: Test | undefined): Assertion[] {
  if (old && isUntouched(old, test)) return [];
  const known = new Set(old?.assertions().map(({ key }) => key));
  return test
    .assertions()
    .filter((assertion) => counts(assertion) && !known.has(assertion.key) && known.add(assertion.key));
}

function checkMarkers({ violations, warnings }: Comparison, test: Test, old?: Test): void {
  const added = test.markers.filter(
    (marker) =>
      !old?.markers.some(
        ({ name, isConditional }) => name === marker.name && (!isConditional || marker.isConditional),
      ),
  );
  // A new test may be for one system only. An old one ran here before.
  const harmful = added.find(({ isConditional }) => old ?? !isConditional);
  if (harmful) violations.push(violation('test_skipped', test, test.line, `is marked ${harmful.name}`));
  else if (added[0] && added[0].name !== 'should_panic')
    warnings.push(warning(test, test.line, `runs only under a condition (${added[0].name})`));
}

function checkNewTest(result: Comparison, test: Test): void {
  result.added.push(test);
  checkMarkers(result, test);
  if (EMPTY_BODY.test(test.body) && test.markers.length === 0)
    result.warnings.push(warning(test, test.line, 'is empty'));
  const idle = test.assertions().find((assertion) => !counts(assertion));
  if (!idle) return;
  const what = `has an assertion that cannot fail: ${idle.text}`;
  if (test.assertions().some(counts)) result.warnings.push(warning(test, idle.line, what));
  else result.violations.push(violation('assertion_cannot_fail', test, idle.line, what));
}

function checkAssertions(
  { violations, warnings }: Comparison,
  old: Test,
  now: Test,
  gained: readonly Assertion[],
  isRestated: (assertion: Assertion, file: string) => boolean,
  isDeclared: boolean,
): void {
  const present = groupBy(now.assertions(), ({ key }) => key);
  const unused = new Set(gained.slice(0, MAX_SUCCESSORS));
  const wasThere = new Set(old.assertions().map(({ key }) => key));
  const idle = now
    .assertions()
    .find((assertion) => assertion.strength === 'empty' && !wasThere.has(assertion.key));
  for (const lost of old.assertions().filter(counts)) {
    // The same claim may be made before and after an action, so each one needs its own counterpart.
    const kept = present.get(lost.key)?.shift();
    if (
      kept &&
      REACH_ORDER.indexOf(kept.reach) >= REACH_ORDER.indexOf(lost.reach) &&
      kept.strength !== 'empty'
    )
      continue;
    if (kept) {
      const what = kept.reach === 'never' ? 'can no longer fail at' : 'may no longer get to';
      violations.push(violation('assertion_disabled', now, kept.line, `${what} ${kept.text}`));
      continue;
    }
    if (isRestated(lost, now.file)) continue;
    const related = [...unused].filter((other) => isRelated(lost, other));
    const isAsGood = (other: Assertion): boolean =>
      !isVaguer(other, lost) && REACH_ORDER.indexOf(other.reach) >= REACH_ORDER.indexOf(lost.reach);
    const successor = related.find(isAsGood) ?? (isDeclared ? [...unused].find(isAsGood) : undefined);
    const weaker = related[0] ?? [...unused].find((other) => !isAsGood(other));
    if (successor) {
      unused.delete(successor);
      if (!isDeclared)
        warnings.push(
          warning(
            now,
            successor.line,
            `now has ${successor.text} for ${lost.text}, and no plan lists this file`,
          ),
        );
    } else if (idle)
      violations.push(
        violation(
          'assertion_cannot_fail',
          now,
          idle.line,
          `has ${idle.text}, which cannot fail, in place of ${lost.text}`,
        ),
      );
    else if (weaker)
      violations.push(
        violation(
          'assertion_weakened',
          now,
          weaker.line,
          `has the weaker ${weaker.text} in place of ${lost.text}`,
        ),
      );
    else violations.push(violation('assertion_dropped', now, now.line, `lost ${lost.text}`));
  }
}
