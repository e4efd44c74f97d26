// Which test of the new code is which of the old, whatever was renamed or moved.
import { groupBy } from '../../../text/groups';
import { canonical, literalsIn } from './claims';
import type { Test } from './test-file';

const claimsOf = ({ assertions }: Test): string[] =>
  assertions().flatMap(({ key, strength }) => (strength === 'empty' ? [] : key));

/** From the surest sign of sameness to the weakest. Each gives the keys under which a test is known. */
const SIGNS: readonly ((test: Test) => string[])[] = [
  ({ file, title, body }) => [`${file}\0${title}\0${body}`],
  ({ file, title }) => [`${file}\0${title}`],
  ({ title, body }) => [`${title}\0${canonical(body)}`],
  ({ body }) => [canonical(body)].filter((code) => code.length > 12),
  ({ title }) => [title],
  // A claim such as `got == want` is in half of all tests.
  (test) => claimsOf(test).filter((key) => /\(/.test(key)),
  // The function under test was renamed along with it.
  ({ body }) => [literalsIn(canonical(body))].flatMap((values) => (values.length > 1 ? values.join() : [])),
  // What it expects changed, and its title with it.
  ({ file, assertions }) =>
    assertions().flatMap(({ sides }) =>
      sides.filter((side) => /\w\(.+\)/.test(side)).map((side) => `${file}\0${side}`),
    ),
];

export function pairTests(before: readonly Test[], after: readonly Test[]): Map<Test, Test> {
  const pairs = new Map<Test, Test>();
  const free = new Set(after);
  for (const keysOf of SIGNS) {
    const waiting = before.filter((test) => !pairs.has(test));
    if (waiting.length === 0) break;
    const keyed = [...free]
      .reverse()
      .flatMap((test) => keysOf(test).map((key) => ({ key: test.kind + key, test })));
    const candidates = groupBy(keyed, ({ key }) => key);
    for (const old of waiting) {
      for (const key of keysOf(old)) {
        const group = candidates.get(old.kind + key) ?? [];
        while (!pairs.has(old) && group.length > 0) {
          const candidate = group.pop()?.test;
          if (candidate && free.delete(candidate)) pairs.set(old, candidate);
        }
      }
    }
  }
  return pairs;
}
