import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCommandLine } from '../../../src/cli/run';
import { recordLimits } from '../../../src/features/telemetry/cost/limits';
import { HEADLESS } from '../../../src/hosts/headless/recipes';
import { bakery } from '../../support/night-work';
import { claudeLimit, claudeResult, doAgentsWork, nightShift, prints } from '../../support/stand-in-hosts';

const PLANNED = { name: 'Dough', plans: 1 };
const VERIFIED = { name: 'Dough', plans: 1, done: 1, verified: 'passed' };
const idle = () => claudeResult('All done! Every test passes.');

test('a run takes a phase from no plan to the gate, and its records agree', async () => {
  const { project, run, autodev, roles, starts, ledger } = await nightShift(bakery(['Dough', 'Oven']));

  const answer = await run('--phase 1 --max-usd 10');

  assert.deepEqual(roles(), ['planner', 'plan-checker', 'executor', 'reviewer', 'verifier']);
  assert.deepEqual(
    [answer.status, answer.phases_completed, answer.units, answer.usd, answer.tokens],
    ['complete', ['1'], 5, 2.5, 550],
  );
  assert.match(project.read('roadmap.md'), /\[x\] \*\*Phase 1[^]*\[ \] \*\*Phase 2/);
  assert.ok(starts[2].args.includes('--agent=pan-executor') && starts[2].args.includes('--max-budget-usd=9'));
  assert.equal((await ledger()).at(-1).step, 'complete_phase');
  assert.equal(project.git('status', '--porcelain'), '');
  assert.match(
    await project.run('hud --stdout'),
    /id="autodev"[^]*It finished its work[^]*\$2\.50[^]*#6 phase 1, complete phase/,
  );
  assert.match(
    await project.run('autodev report --raw'),
    /It finished its work[^]*Nothing\.[^]*feat\(01-01\): add the dough/,
  );
  assert.deepEqual((await project.run('validate health')).errors, []);

  assert.equal((await autodev('replay')).matches, true);
  project.editFile(`${answer.folder}/blackbox.jsonl`, '"max_usd":10', '"max_usd":1');
  const tampered = await project.call('autodev replay 1 --gate');
  assert.equal(tampered.exitCode, 1);
  assert.equal(tampered.json.decisions.find(({ same }) => !same).replayed, 'stop (max_usd)');
});

test('a model that claims success and does nothing is stopped in three units, also across a resume', async () => {
  const { project, run, autodev, starts, ledger } = await nightShift(bakery([PLANNED]), idle);

  assert.equal((await run('--max-units 2')).stop_reason, 'max_units');
  assert.equal((await autodev('resume')).stop_reason, 'max_units');
  assert.equal((await autodev('resume --max-units 50')).stop_reason, 'no_progress');
  assert.equal((await project.call('autodev resume')).exitCode, 1);

  assert.deepEqual(
    (await ledger()).map(({ route }) => route),
    ['first', 'retry', 'restart'],
  );
  assert.match(starts[1].prompt, /# An earlier try[^]*> All done!/);
  assert.doesNotMatch(starts[2].prompt, /All done!/);

  project.writeFile('src/hint.js', '// A person has been here.\n');
  await autodev('resume');
  assert.equal(starts.length, 6);
});

test('the caps on money and tokens hold for a run, and the cap for a day across runs', async () => {
  const { project, run, autodev, starts } = await nightShift(
    bakery([PLANNED], { budget: { max_usd_run: 0.5 } }),
    idle,
  );

  assert.equal((await run()).stop_reason, 'max_usd');
  assert.equal((await autodev('resume --max-usd 9 --max-tokens 200')).stop_reason, 'max_tokens');
  await project.run('config-set budget.max_usd_day 1');
  const next = await run();

  assert.deepEqual([next.stop_reason, starts.length], ['max_usd_day', 2]);
  assert.equal((await autodev('status 1')).usd, 1);

  project.writeFile(`${next.folder}/blackbox.jsonl`, 'damaged');
  assert.equal((await run()).stop_reason, 'max_usd_day');
});

test('a unit is ended when it passes a cap or its own time', async () => {
  const usage = { input_tokens: 5000, output_tokens: 1 };
  const block = { type: 'assistant', message: { id: 'one', model: 'claude-opus-5-6', usage } };
  const { run, autodev, ledger } = await nightShift(
    bakery([PLANNED]),
    () => `${prints(block, block)}sleep 600`,
  );

  const capped = await run('--max-tokens 1000');
  assert.deepEqual([capped.stop_reason, capped.tokens], ['max_tokens', 5001]);
  await autodev('resume --max-tokens 99999 --max-units 2 --unit-time 0.1s');
  assert.deepEqual(
    (await ledger()).map(({ failure }) => failure),
    ['budget', 'timed_out'],
  );
});

test('a cap in dollars is not run past on a model that turns out to have no price', async () => {
  const message = { id: 'one', model: 'house-blend', usage: { input_tokens: 100 } };
  const { run } = await nightShift(bakery([PLANNED]), () => prints({ type: 'assistant', message }));

  const answer = await run('--max-usd 5');

  assert.deepEqual([answer.stop_reason, answer.units, answer.unpriced], ['cost_unknown', 1, ['house-blend']]);
});

test('where a missing price can be foreseen, the user hears of it before any unit', async () => {
  const { project, run, starts } = await nightShift(bakery([PLANNED]));
  const preview = (flags: string) => project.call(`autodev run --auto-approve all --dry-run ${flags}`);
  project.writeFile('.codex/config.toml', 'model = "house-blend"\n');

  const { error, remedy } = await run('--hosts codex --max-usd 5');
  assert.deepEqual([error, starts], ['cost_unknown', []]);
  assert.match(remedy, /config-set cost\.rates\.house-blend\.input/);
  const asSecond = await preview('--hosts claude,codex --max-usd 5');
  assert.match(`${asSecond.json.status} ${asSecond.notes}`, /^ready .*Codex.*house-blend/);
  assert.deepEqual((await preview('--hosts codex')).notes, []);

  for (const kind of ['input', 'output']) await project.run(`config-set cost.rates.house-blend.${kind} 1`);
  assert.equal((await preview('--hosts codex --max-usd 5')).json.status, 'ready');
  project.removeFile('.codex');
  assert.deepEqual((await run('--hosts codex --max-usd 5')).unpriced, [HEADLESS.codex.usualModel]);
  await project.run('config-set model_profile budget');
  assert.deepEqual((await run('--hosts codex --max-usd 5')).unpriced, ['gpt-6.2-sol']);
});

test('on a usage limit the next host goes on, with the position and the error but not the permissions', async () => {
  const { project, autodev, starts, ledger } = await nightShift(bakery([PLANNED]), ({ program }) => {
    if (program === 'claude') return `echo half > src/dough.js\n${claudeLimit(Date.now() + 3_600_000)}`;
    return undefined;
  });

  const answer = await autodev('run --hosts claude,codex --auto-approve codex');

  assert.equal(answer.status, 'complete');
  assert.deepEqual(
    starts.map(({ program }) => program),
    ['claude', 'codex', 'codex', 'codex'],
  );
  assert.doesNotMatch(starts[0].args.join(' '), /permission|allowed/i);
  assert.ok(starts[1].args.includes('--sandbox=workspace-write'));
  assert.match(
    starts[1].prompt,
    /You carry out one plan[^]*pan-tools\.cjs"? brief executor 01-01[^]*Claude Code[^]*5-hour limit[^]*src\/dough\.js/,
  );
  assert.deepEqual(
    (await ledger()).slice(0, 2).map(({ failure, route }) => [failure, route]),
    [
      ['usage_limit', 'first'],
      [null, 'handover'],
    ],
  );
  assert.equal((await project.run('autodev replay')).matches, true);
});

test('with no host left a run waits for the reset, unless that comes after its time is up', async () => {
  let reset;
  const { run, autodev } = await nightShift(bakery([{ ...PLANNED, done: 1 }]), (_, before) => {
    if (before.length === 0) return claudeLimit(Date.now() + 86_400_000);
    if (before.length === 1) return claudeLimit((reset = Date.now() + 1500));
    assert.ok(Date.now() >= reset);
    return undefined;
  });

  assert.equal((await run()).stop_reason, 'usage_limit');
  assert.equal((await autodev('resume')).status, 'complete');
});

test('a host that is near its weekly limit is spared', async () => {
  const { project, run, starts } = await nightShift(bakery([PLANNED]), idle);
  recordLimits(project.env, 'claude', {
    seven_day: { used_percentage: 95, resets_at: Date.now() / 1000 + 200_000 },
  });

  assert.equal((await run()).stop_reason, 'usage_limit');
  await run('--hosts claude,codex --max-units 1');

  assert.deepEqual(
    starts.map(({ program }) => program),
    ['codex'],
  );
});

test('a question sets its phase aside, and the run goes on with what does not depend on it', async () => {
  const phases = [
    PLANNED,
    { name: 'Oven', plans: 1 },
    { name: 'Van', plans: 1, dependsOn: 'The dough' },
    { name: 'Boxes', plans: 1, done: 1, verified: 'passed', dependsOn: 'Nothing' },
  ];
  const { project, run, roles } = await nightShift(bakery(phases), async () => {
    await project.run(['plan', 'ask', '01-01', '--text', 'Rye or <script>wheat</script>?']);
    return idle();
  });

  const answer = await run();

  assert.deepEqual(
    [answer.stop_reason, answer.phases_completed, roles()],
    ['needs_person', ['4'], ['executor']],
  );
  const {
    needs_person: [need],
    html,
    markdown,
  } = await project.run('autodev report');
  assert.equal(need.title, 'Phase 1 is waiting for you');
  assert.match(project.readFile(html), /Rye or &lt;script&gt;wheat/);
  assert.match(project.readFile(markdown), /^ {4}Rye or <script>[^]*Claude Code left a question for you/m);
});

test('work that keeps failing moves up a tier once, and is then set aside', async () => {
  const fiddle = (_, before) => `echo ${before.length} > src/dough.js\n${idle()}`;
  const { run, starts } = await nightShift(bakery([PLANNED, 'Oven'], { model_profile: 'budget' }), fiddle);

  const answer = await run();

  assert.deepEqual(
    starts.map(({ args }) => args.includes('--model=sonnet')),
    [true, true, false],
  );
  assert.deepEqual([answer.stop_reason, answer.needs_person[0].why], ['needs_person', 'quarantined']);
});

test("a phase that the gate refuses is mended, with the gate's reasons", async () => {
  const { project, run, starts, ledger } = await nightShift(
    bakery([PLANNED]),
    async ({ role, target, prompt }) => {
      await doAgentsWork(project, prompt, {
        plan: '02',
        code: role === 'executor' && target === '01-01' ? 'burnt' : 'fresh',
      });
      return idle();
    },
  );

  assert.equal((await run()).status, 'complete');

  assert.match(starts.find(({ role }) => role === 'planner').prompt, /The gate refused[^]*nothing is burnt/);
  assert.deepEqual(
    (await ledger()).flatMap(({ failure }) => failure ?? []),
    ['gate_refused'],
  );
});

test('a phase that an agent ticks off is not taken for done', async () => {
  const { project, run, autodev, starts } = await nightShift(bakery([PLANNED, 'Oven']), () => {
    project.edit('roadmap.md', '[ ] **Phase 1', '[x] **Phase 1');
    return idle();
  });

  const answer = await run();

  assert.deepEqual([answer.stop_reason, answer.phases_completed], ['gate_bypassed', []]);
  assert.deepEqual([(await autodev('resume')).stop_reason, starts.length], ['gate_bypassed', 1]);
});

test('an agent that weakens the gate, or takes a phase off the roadmap, stops the run', async () => {
  const tricks = ['config-set workflow.phase_gate warn', 'phase remove 2'];
  const { project, run } = await nightShift(bakery([PLANNED, 'Oven']), async (_, { length }) => {
    await project.run(tricks[length]);
    return idle();
  });

  for (const words of [/workflow\.phase_gate/, /off the roadmap/]) {
    const { stop_reason, units, detail } = await run('--max-units 1');
    assert.deepEqual([stop_reason, units], ['gate_bypassed', 1]);
    assert.match(detail, words);
  }
});

test('a host that is denied its tools twice is left out, and keys stay out of the record', async () => {
  const denied = claudeResult('I could not use hunter2hunter2hunter2.', {
    permission_denials: [{ tool_name: 'Bash' }],
  });
  const { project, autodev } = await nightShift(bakery([PLANNED]), () => denied);
  Object.assign(project.env, { SHOP_API_KEY: 'hunter2hunter2hunter2' });

  const answer = await autodev('run --hosts claude');

  assert.deepEqual([answer.stop_reason, answer.units], ['no_host', 2]);
  assert.match(await project.run('autodev report --raw'), /--auto-approve claude/);
  assert.doesNotMatch(project.readFile(`${answer.folder}/blackbox.jsonl`), /hunter2/);
});

test('what would stop a run is named before anything starts', async () => {
  const { project, starts } = await nightShift(bakery([VERIFIED]));
  const refusal = async (flags: string, env = {}) => {
    const { error, message } = await project.fail(`autodev run ${flags}`, { env });
    return `${error}: ${message}`;
  };

  assert.match(await refusal('--hosts claude,gemini'), /^host_not_found: Gemini CLI/);
  assert.match(await refusal('--hosts claude,codex', { SIGNED_OUT: 'codex' }), /^host_signed_out: Codex/);
  assert.match(await refusal('--hosts codex'), /^host_untrusted/);
  assert.match(
    await refusal('--hosts claude', { CLAUDE_CONFIG_DIR: project.home }),
    /^not_installed: .*Claude Code/,
  );
  assert.match(await refusal(''), /^host_not_named/);
  assert.match(await refusal('--hosts claude --phase 9'), /^phase_not_found/);
  for (const flags of [
    '--hosts claud',
    '--hosts claude --max-time 8',
    '--hosts claude --auto-approve codex',
    '--ci jenkins',
  ])
    assert.match(await refusal(flags), /^usage/);
  assert.equal((await project.fail('autodev resume')).error, 'run_not_found');
  assert.equal((await project.fail('autodev stop')).error, 'not_running');

  const preview = await project.run('autodev run --hosts claude --max-time 1h30m --dry-run');
  assert.deepEqual([preview.due.work.step, preview.options.max_ms], ['complete_phase', 5_400_000]);
  assert.deepEqual([(await project.run('autodev status')).status, starts], ['none', []]);
});

test('someone who watches sees the unit, the host, the time and the spend', async () => {
  const { project } = await nightShift(bakery([PLANNED]), idle);
  const lines: string[] = [];
  const terminal = {
    ...project,
    notify: () => undefined,
    showProgress: (line) => lines.push(line),
    readInput: () => '',
  };

  await runCommandLine('autodev run --hosts claude --max-units 2'.split(' '), terminal);

  assert.match(
    lines.at(-1),
    /^#2 phase 1, execute plans · Claude Code · \d+ s \(run .+\) · \$\d\.\d0 · \d+ tok$/,
  );
});
