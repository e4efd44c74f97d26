// The hooks that keep records, and the status line.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isNewer } from '../../src/features/upkeep/doctor/update-cache';
import { emptyProject, projectWith } from '../support/project';
import { claudeTurn, HOSTS, OVEN, sessionOn, TOKEN, traced } from './support';

/** The event, and the rest of the payload, of a shell command that printed `output` and ended with `code`. */
const ENDING = {
  claude: (_, output, code) =>
    code ? ['PostToolUseFailure', { error: `Exit code ${code}\n${output}` }] : ['after', {}],
  codex(session, output, exit_code) {
    session.record([{ payload: { item: { type: 'CommandExecution', id: 'c1', exit_code } } }]);
    return ['after', { tool_use_id: 'c1', tool_response: output }];
  },
  gemini: (_, output, code) => [
    'after',
    { tool_response: { llmContent: `Output: ${output}\nExit Code: ${code}\nPID: 7` } },
  ],
  copilot: (_, output, code) => [
    'after',
    { toolResult: { textResultForLlm: `${output}\n<exited with exit code ${code}>` } },
  ],
  opencode: (_, output, code) =>
    code ? ['tool.failed', { error: `Exit code ${code}\n${output}` }] : ['after', {}],
};

test('a failed command is traced without its secrets, and one that worked is not traced', () => {
  const secrets = [TOKEN, 'hunter2hunter2', 'plain-looking-words', 'opensesame'];
  const command = `curl -H "Authorization: Bearer ${secrets[1]}" postgres://me:${secrets[3]}@db`;
  for (const host of HOSTS) {
    const project = projectWith({ phases: OVEN });
    const session = sessionOn(host, project, { OVEN_API_KEY: secrets[2] });
    for (const code of [0, 3]) {
      const [event, more] = ENDING[host](session, `refused ${secrets[0]} and ${secrets[2]}`, code);
      assert.equal(session.fire('trace-logger', event, { ...session.shell(command), ...more }), '');
    }
    assert.deepEqual(
      traced(project).map(({ category, phase, description, context }) => [
        category,
        phase,
        description,
        context.host,
      ]),
      [['tool_error', '2', 'Exit code 3\nrefused [redacted] and [redacted]', host]],
    );
    for (const secret of secrets)
      assert.ok(!JSON.stringify(project.snapshot()).includes(secret), `${host}: ${secret}`);
  }
});

test("the ledger gets each message once, however often the hook runs, and none of the conversation's words", async () => {
  const project = projectWith().commitAll();
  const session = sessionOn('claude', project);
  const typed = (content) => ({ type: 'user', timestamp: '2027-01-15T08:00:00Z', message: { content } });
  session.record([
    typed(`/pan:quick use ${TOKEN}`),
    claudeTurn(100),
    claudeTurn(100),
    typed(`/${TOKEN}`),
    claudeTurn(20),
  ]);
  session.record([claudeTurn(3)], 's1/subagents/agent-a1.jsonl');

  for (const event of ['SubagentStop', 'Stop', 'SessionEnd'])
    assert.equal(session.fire('cost-logger', event), '');

  const ledger = project.read('metrics/tokens.jsonl');
  assert.equal(
    ledger
      .trim()
      .split('\n')
      .reduce((sum, line) => sum + JSON.parse(line).input_tokens, 0),
    123,
  );
  assert.doesNotMatch(ledger, /ghp_/i);
  assert.equal(project.git('status', '--porcelain'), '');
});

test('a link that came with a clone does not carry the ledger out of the planning tree', () => {
  const project = projectWith();
  project.writeFile('src/oven.js', 'mine\n');
  project.write('metrics/.gitignore', '');
  symlinkSync('../../src/oven.js', join(project.dir, '.planning/metrics/tokens.jsonl'));
  const session = sessionOn('claude', project);
  session.record([claudeTurn(100)]);
  assert.throws(() => session.fire('cost-logger', 'Stop'), /is a link/);
  assert.equal(project.readFile('src/oven.js'), 'mine\n');
});

test('a host that writes its records late is not kept waiting', () => {
  const session = sessionOn('copilot', projectWith());
  session.fire('cost-logger', 'stop');
  assert.deepEqual(
    session.postponed.map(({ transcript }) => transcript),
    [session.transcript],
  );
});

const STATUS = {
  model: { display_name: 'Opus' },
  cost: { total_cost_usd: 1.234 },
  context_window: {
    context_window_size: 200_000,
    current_usage: { input_tokens: 500, cache_read_input_tokens: 83_000 },
  },
  rate_limits: { five_hour: { used_percentage: 10 }, seven_day: { used_percentage: 81 } },
};
const statusOf = (project, host = 'claude', more = STATUS) =>
  sessionOn(host, project, { NO_COLOR: '1' })
    .fire('statusline', 'statusLine', more)
    .replace(/my project-\w+/, 'shop');

test('the status line shows the position, the room and the spend', () => {
  assert.equal(
    statusOf(projectWith({ phases: OVEN })),
    'Opus │ shop │ phase 2/2 Oven │ plan 1/1 │ executing │ █████░░░░░ 50% │ $1.23 │ week 81%\n',
  );
  assert.equal(statusOf(emptyProject(), 'claude', { context_window: { current_usage: null } }), 'shop\n');
  const copilot = {
    model: { id: 'luna' },
    context_window: { context_window_size: 100, current_context_tokens: 72 },
  };
  assert.equal(statusOf(emptyProject(), 'copilot', copilot), 'luna │ shop │ █████████░ 90%\n');
});

test('a state file cannot send the terminal commands, or take the status line down', () => {
  const project = projectWith({ phases: [`Oven\x1b]0;x\x07${'!'.repeat(99)}`] });
  assert.match(statusOf(project), /^\P{Cc}{1,160}\n$/u);
  project.write('state.md', Buffer.from([0xff]));
  assert.match(statusOf(project), /^Opus │ shop │ state\.md cannot be read │/);
});

test('versions are compared by number, and a release follows its previews', () => {
  assert.deepEqual(
    ['1.10.0', '1.9.0', '1.9.0-rc.2', '1.8.9', '2.0.0; rm'].map((version) => isNewer(version, '1.9.0-rc.1')),
    [true, true, true, false, false],
  );
});
