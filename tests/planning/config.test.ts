import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseConfig } from '../../src/planning/config';
import { withSetting } from '../../src/planning/config-edit';
import { valueProblems } from '../../src/planning/config-problems';
import { translateConfig } from '../../src/planning/gsd-dialect';

test('each kind of number is taken up to its bounds, and refused past them', () => {
  for (const [key, fitting, wrong] of [
    ['cost.phase_budget_usd', [0, 1.5, '2'], [-1, [1], 'a']],
    ['routing.max_escalations', [0, 2], [-1, 1.5]],
    ['workflow.test_timeout', [1], [0, 1.5]],
    ['workflow.mutation_floor', [0, 1], [-0.1, 1.1]],
    ['cost.weekly_limit_stop_pct', [0, 100], [-1, 101]],
    ['cost.rates.gpt-5.1.input', [1], ['a']],
    ['cost.rates', [{ a: { input: 1 } }], [{ a: { input: -1 } }]],
    ['workflow', [null], [1]],
  ] as const) {
    const refused = [...fitting, ...wrong].filter((value) => valueProblems(key, value).length > 0);
    assert.deepEqual(refused, wrong, key);
  }
});

test('a setting is written in every spelling that the file has, and in its own form', () => {
  for (const [before, key, after] of [
    [{ research: true }, 'workflow.research', { research: false, workflow: { research: false } }],
    [{ 'workflow.research': true }, 'workflow.research', { 'workflow.research': false }],
    [{ parallelization: true }, 'parallelization.enabled', { parallelization: false }],
    [{ parallelization: {} }, 'parallelization', { parallelization: { enabled: false } }],
    [
      { parallelization: true },
      'parallelization.task_level',
      { parallelization: { enabled: true, task_level: false } },
    ],
  ] as const)
    assert.deepEqual(withSetting(parseConfig('config.json', JSON.stringify(before)), key, false).data, after);
});

test("GSD's key stays where its new place holds another value, or lies below a plain one", () => {
  const translated = (data: object) => JSON.parse(translateConfig(JSON.stringify(data)).source);

  assert.deepEqual(translated({ granularity: 'coarse', depth: 'quick', 'a.b': 1 }), {
    depth: 'quick',
    a: { b: 1 },
  });
  for (const data of [
    { granularity: 'fine', depth: 'quick' },
    { a: 1, 'a.b': 1 },
    { workflow: { build_command: null } },
  ])
    assert.deepEqual(translated(data), data);
});
