import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { keywords, likeness } from '../../src/text/likeness';
import { cueKeywords, nearBest, rank, shownScore } from '../../src/text/ranking';
import { holds } from '../support/properties';

const ranked = (texts: string[], cue: string) =>
  rank(texts, cue, (text) => [[text, 1]]).map(({ item }) => item);

for (const [cue, text] of [
  ['retry', 'Two retries'],
  ['migrate', 'Migrations'],
  ['log', 'logging'],
  ['src/rateLimiter.ts', 'a limiter'],
  ['cafe\u0301', 'CAFÉ'],
  ['数据库', '迁移数据库的表'],
]) {
  test(`"${cue}" finds "${text}"`, () => assert.deepEqual(ranked(['Nothing here', text], cue), [text]));
}

test('a word inside another, and filler, find nothing', () => {
  assert.deepEqual(ranked(['the catalog of logic'], 'the log'), []);
  assert.deepEqual(ranked(['the oven'], 'the (.*'), []);
});

test('a rare word counts for more than a common one, and a short text for more than a long one', () => {
  const long = `rye ${'crumb '.repeat(30)}`;
  assert.deepEqual(ranked(['oven one', 'oven two', 'oven six', long, 'rye bun'], 'oven rye').slice(0, 2), [
    'rye bun',
    'oven one',
  ]);
});

test('a text matches exactly the keywords that it shares with the cue', () => {
  const word = fc.constantFrom(
    'bake',
    'baking',
    'Baker',
    'bakeries',
    'pan',
    'pans',
    'span',
    'planned',
    'é',
    '42',
  );
  const text = fc.array(word).map((words) => words.join('-'));
  holds(
    fc.property(text, text, (written, cue) => {
      const shared = [...cueKeywords(cue)].filter((keyword) => keywords(written).has(keyword));
      assert.deepEqual(rank([written], cue, (own) => [[own, 1]])[0]?.matched ?? [], shared);
    }),
  );
});

test('scores are those of BM25, and what scores under half of the best is not near it', () => {
  const scored = rank(['rye rye oat', 'oat oat oat oat', 'bun'], 'rye oat', (text) => [[text, 1]]);
  // Worked from the formula with k1 = 1.2 and b = 0.75, and lengths in characters.
  assert.deepEqual(
    scored.map(({ score }) => shownScore(score)),
    [1.74, 0.726],
  );
  assert.deepEqual(nearBest(scored), [scored[0]]);
});

test('likeness is the share of keywords that two texts have in common, in any script', () => {
  assert.equal(likeness(keywords('the oven crashes'), keywords('oven crashed at night today')), 4 / 6);
  assert.equal(likeness(keywords('the'), keywords('')), 0);
  assert.deepEqual([...keywords('工具箱')], ['工具', '具箱']);
});
