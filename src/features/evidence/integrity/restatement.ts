// An assertion that is gone as it was written may still be made in other words.
import { groupBy } from '../../../text/groups';
import { isVaguer, literalsIn } from './claims';
import type { Assertion, Test } from './test-file';

interface Terms {
  readonly values: readonly string[];
  /** The functions that it calls, or else the first name in it. */
  readonly subjects: readonly string[];
  readonly words: ReadonlySet<string>;
}

const MAX_CANDIDATES = 200;
const known = new WeakMap<Assertion, Terms>();

function termsOf(assertion: Assertion): Terms {
  let terms = known.get(assertion);
  if (!terms) {
    const code = assertion.sides.join();
    const values = literalsIn(code);
    const subjects = code.match(/(?<![\w$])[\w$]+(?=\()/g) ?? code.match(/[a-z_$][\w$]*/i) ?? [];
    known.set(
      assertion,
      (terms = { values, subjects, words: new Set([...values, ...(code.match(/[\w$]+/g) ?? [])]) }),
    );
  }
  return terms;
}

/** One is an edit of the other: it keeps what is tested, or what is expected. */
export function isRelated(a: Assertion, b: Assertion): boolean {
  return (
    a.sides.some((side) => b.sides.includes(side)) || termsOf(a).values.join() === termsOf(b).values.join()
  );
}

/** Whether a claim lives on among `gains`: moved, merged into a larger one, or turned into a row of a table. */
export function restatementFinder(
  gains: ReadonlyMap<Test, readonly Assertion[]>,
): (lost: Assertion, file: string) => boolean {
  const all = [...gains].flatMap(([test, gained]) => gained.map((assertion) => ({ test, assertion })));
  const reachedAlways = new Set(
    all.flatMap(({ assertion }) => (assertion.reach === 'always' ? assertion.key : [])),
  );
  const reached = new Set(all.map(({ assertion }) => assertion.key));
  const byFile = groupBy(all, ({ test }) => test.file);
  return (lost, file) => {
    if ((lost.reach === 'always' ? reachedAlways : reached).has(lost.key)) return true;
    const { subjects, values } = termsOf(lost);
    return (byFile.get(file) ?? []).slice(0, MAX_CANDIDATES).some(({ test, assertion }) => {
      const isWeaker = (assertion.reach !== 'always' && lost.reach === 'always') || isVaguer(assertion, lost);
      const { words, values: own } = termsOf(assertion);
      const holds = (value: string): boolean =>
        value === 'true' || words.has(value) || (own.length === 0 && test.data().has(value));
      return !isWeaker && subjects.every((word) => words.has(word)) && values.every(holds);
    });
  };
}
