import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, judge, planned, SERIOUS } from '../../../support/agents';
import { leanProject } from '../../../support/lean';
import { projectWith } from '../../../support/project';

const BUDGET = { model_profile: 'budget' };
const COMPLEXITY = { routing: { strategy: 'complexity' } };

test('routing moves a tier only for the reasons that it is given', async () => {
  const cases = [
    [BUDGET, 'reviewer --attempt 2', 'sonnet'],
    [BUDGET, 'reviewer --attempt 3', 'sonnet'],
    [{ ...BUDGET, routing: { max_escalations: 2 } }, 'reviewer --attempt 3', 'inherit'],
    [{ ...BUDGET, routing: { max_escalations: 0 } }, 'reviewer --attempt 3', 'haiku'],
    [{ model_overrides: { 'pan-executor': 'fast' } }, 'executor --attempt 2', 'haiku'],
    [BUDGET, `reviewer --metadata '{"needs_thinking": true}'`, 'sonnet'],
    [BUDGET, `reviewer --metadata '{"context_estimate": 400000}'`, 'inherit'],
    [BUDGET, `executor --metadata '{"context_estimate": 4000, "cache_warm": true}'`, 'haiku'],
    [{}, `executor --metadata '{"complexity": 1}'`, 'inherit'],
    [COMPLEXITY, `executor --metadata '{"complexity": 2}'`, 'sonnet'],
    [COMPLEXITY, `executor --metadata '{"complexity": 3}'`, 'inherit'],
    [COMPLEXITY, 'planner --for 1', 'inherit'],
    [{ ...COMPLEXITY, model_profile: 'quality' }, `executor --metadata '{"complexity": 1}'`, 'inherit'],
    [{ ...COMPLEXITY, ...BUDGET }, `executor --metadata '{"complexity": 6}'`, 'inherit'],
    [{ ...BUDGET, routing: { provider: 'google' } }, 'executor', 'flash'],
    [{ ...BUDGET, routing: { provider: 'my-gateway' } }, 'executor', 'inherit'],
  ];
  const project = projectWith({ phases: ['Dough'] });
  for (const [config, words, model] of cases) {
    project.write('config.json', JSON.stringify(config));
    assert.equal(
      await project.run(`resolve-model pan-${words} --raw`),
      model,
      `${words} under ${JSON.stringify(config)}`,
    );
  }
  assert.equal((await project.fail('resolve-model pan-executor --metadata big')).error, 'usage');
  assert.equal((await project.fail('resolve-model pan-executor --for 9')).error, 'phase_not_found');
});

test("a phase's tier reaches its executors, and its judges only if the quality gate is off", async () => {
  const project = await planned();
  await project.run('roadmap edit-phase 1 --tier fast');

  assert.equal((await project.run('next-action')).step.agents[0].model, 'haiku');
  assert.equal(await project.run('resolve-model pan-verifier --for 1 --raw'), 'inherit');
  await project.run('config-set routing.cascade_quality_gate false');
  assert.equal(await project.run('resolve-model pan-verifier --for 1 --raw'), 'haiku');
});

test('work that a judge sent back is given a stronger model without anyone counting attempts', async () => {
  const project = await built(BUDGET);
  assert.equal(await project.run('resolve-model pan-executor --for 1 --raw'), 'sonnet');
  assert.match((await project.run('next-action')).step.agents[0].prompt, /Use low reasoning effort/);

  await judge(project, 'review', [SERIOUS]);

  const { name, agents } = (await project.run('next-action')).step;
  assert.deepEqual([name, agents[0].model], ['mend_findings', undefined]);
});

test("an estimate uses the project's own runs and rates, and guesses no price", async () => {
  const rate = { input: 0, cache_read: 0, cache_write: 0 };
  const rates = {
    big: { ...rate, output: 100 },
    sonnet: { ...rate, output: 10 },
    haiku: { ...rate, output: 1 },
  };
  const project = leanProject({ config: { cost: { rates } } });
  const row = (id, output_tokens) =>
    JSON.stringify({ agent: 'pan-executor', agent_id: id, model: 'big', output_tokens });
  project.write(
    'metrics/tokens.jsonl',
    [row('a', 1000), row('b', 15_000), row('b', 5000), row('c', 900_000)].join('\n') + '\n',
  );
  const totals = async (flags) =>
    (await project.run(`estimate-cost ${flags}`)).estimates.map(({ total, agentCount }) => [
      total,
      agentCount,
    ]);

  // An executor's median run is 20,000 tokens, and the other roles are assumed to take 10,000.
  assert.deepEqual(await totals('--model big'), [
    [8, 6],
    [8, 6],
    [0.53, 6],
  ]);
  assert.deepEqual(await totals('--model big --phase 1'), [
    [8, 6],
    [4, 3],
    [2.02, 3],
  ]);
  assert.deepEqual((await totals('--model unheard-of'))[0], [null, 6]);
  assert.match(await projectWith().run('estimate-cost --raw'), /^quality +\$\d[^]*budget +\$\d[^]*Assumed/);
});
