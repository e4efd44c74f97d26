import assert from 'node:assert/strict';
import { spawn as spawnProcess } from 'node:child_process';
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { writeFiles } from '../support/scratch';
import { treeFiles } from '../support/trees';
import { startModelServer } from './support/model-server';
import { pinnedBinFolder } from './support/pinned-hosts';
import { textOf } from './support/player';
import { freshId } from './support/protocols/protocol';
import { DRIVERS, HOSTS, type RunOptions, Sandbox } from './support/sandbox';
import { read, say, shell, spawn, write } from './support/script';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const COMPACTED = /PAN: the conversation was compacted[^]*Phase: 2 of 2 \(Oven\)/;

/** Per host: prompt tokens that are near the point of compaction, and past it. */
const TOKENS = {
  claude: { near: 50_000, past: 95_000 },
  codex: { near: 180_000, past: 250_000 },
  gemini: { near: 380_000, past: 900_000 },
  opencode: { near: 140_000, past: 195_000 },
  copilot: { near: 75_000, past: 125_000 },
};

async function bakery(host, config = {}, flags?: string[]) {
  const tree = treeFiles({
    phases: [
      { name: 'Dough', plans: 1, complete: true },
      { name: 'Oven', plans: 1 },
    ],
  });
  tree['config.json'] = JSON.stringify(config);
  const box = new Sandbox(
    host,
    Object.fromEntries(Object.entries(tree).map(([path, text]) => [`.planning/${path}`, text])),
  );
  await box.install(flags);
  return box;
}

/** Codex's flag stands in for the user's answer to /hooks. */
function trusting(box: Sandbox, options: RunOptions = {}): RunOptions {
  return {
    ...options,
    flags: [...(box.host === 'codex' ? ['--dangerously-bypass-hook-trust'] : []), ...(options.flags ?? [])],
    env: { CI: '1', CLAUDE_CODE_AUTO_COMPACT_WINDOW: '100000' },
  };
}

const times = (text: string, words: string) => text.split(words).length - 1;
const rowsOf = (text = '') =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function traceOf(box: Sandbox) {
  const traces = '.planning/optimization/traces';
  return readdirSync(join(box.project, traces))
    .map((id) => box.read(`${traces}/${id}/trace.jsonl`))
    .join('');
}

/** Two hosts' records are read after the host has gone. */
async function ledgerOnceItHolds(box: Sandbox, output: number) {
  for (let tries = 0; ; tries++) {
    const rows = rowsOf(box.read('.planning/metrics/tokens.jsonl'));
    const sum = (key: string) => rows.reduce((total, row) => total + row[key], 0);
    const totals = {
      input: sum('input_tokens'),
      output: sum('output_tokens'),
      cached: sum('cache_read_tokens'),
    };
    if (totals.output >= output || tries > 300)
      return { totals, agents: new Set(rows.map(({ agent }) => agent)) };
    await pause(200);
  }
}

/** One call of the host's own tool for writing, whether or not it is let through. */
function attempt(box: Sandbox, file: string, text: string) {
  const call = DRIVERS[box.host].write(join(box.project, file), text, false).at(-1);
  return { calls: [{ ...call, id: freshId('call') }] };
}

const shellTurn = (box: Sandbox, command: string) => ({
  calls: [{ ...DRIVERS[box.host].shell(command), id: freshId('call') }],
});

/** `opencode run` exits before a plugin can start another turn. Its server, which the terminal interface uses, stays. */
async function promptServer(box: Sandbox, model, isOver: () => boolean) {
  const { url, stop } = await startModelServer(async (request) => model(request));
  const server = spawnProcess(join(pinnedBinFolder('opencode'), 'opencode'), ['serve', '--port=0'], {
    cwd: box.project,
    env: { ...box.env, ...DRIVERS.opencode.env(url), CI: '1' },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  try {
    let address: string;
    for await (const line of createInterface(server.stdout))
      if ((address = /http:\S+/.exec(line)?.[0])) break;
    const post = async (path, body) => {
      const headers = { 'content-type': 'application/json' };
      return (await fetch(address + path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
    };
    const { id } = await post('/session', { title: 'scripted' });
    await post(`/session/${id}/message`, { parts: [{ type: 'text', text: 'Bake.' }] });
    for (let tries = 0; tries < 300 && !isOver(); tries++) await pause(200);
    // Time for a second resumption, which must not come.
    await pause(3000);
  } finally {
    process.kill(-server.pid, 'SIGKILL');
    stop();
  }
}

for (const host of HOSTS) {
  test(`${host}: beside four other hosts' hooks, each failure is traced once, a judge is confined and the ledger equals the server`, async () => {
    const box = await bakery(host, { hooks: { guard: 'enforce' } }, ['--all', '--local']);
    const served = { input: 0, output: 0, cached: 0 };
    const model = async (_, play) => {
      const usage = { input: 100 + served.output, output: 7, cached: 31 };
      for (const kind of Object.keys(served)) served[kind] += usage[kind];
      return { ...(await play()), usage };
    };
    const judge = {
      agent: 'pan-reviewer',
      prompt: 'Review the oven.',
      *script() {
        assert.match((yield shell('echo mended > oven.js')).text, /PAN guard: pan-reviewer judges the work/);
        yield write('.planning/phases/02-oven/02-review.md', 'Too hot.\n');
        yield say('Reviewed.');
      },
    };

    const run = await box.prompt(
      'Bake.',
      function* () {
        yield shell(`echo refused ${TOKEN}; exit 3`);
        yield read('no-such-recipe.txt');
        yield spawn(judge);
      },
      trusting(box, { model }),
    );

    assert.deepEqual(
      run.complaints.filter((complaint) => !/bypass-hook-trust|PAN guard:/.test(complaint)),
      [],
    );
    assert.equal(box.read('oven.js'), undefined);
    const events = rowsOf(traceOf(box));
    assert.deepEqual(
      events.map(({ category, agent }) => `${category} ${agent}`),
      ['tool_error main', 'tool_error main', 'judge_write pan-reviewer'],
    );
    assert.match(events[0].description, /Exit code 3\s+refused \[redacted\]/);
    assert.doesNotMatch(traceOf(box), /ghp_/);
    assert.deepEqual(await ledgerOnceItHolds(box, served.output), {
      totals: served,
      agents: new Set(['main', 'pan-reviewer']),
    });
  });

  test(`${host}: with a global install too, the guard denies a write, reports the next, and a dropped chain is resumed once`, async () => {
    const workflow = { auto_advance: true };
    const box = await bakery(host, { workflow, hooks: { guard: 'enforce' } });
    await box.install([`--${host}`, '--global']);
    const heard: string[] = [];
    const model = (request) => {
      if (request.tools.length === 0) return { text: 'A title' };
      heard.push(textOf(request));
      if (heard.length === 2) box.write({ '.planning/config.json': JSON.stringify({ workflow }) });
      return heard.length > 2
        ? { text: 'Phase 1 is complete.' }
        : attempt(box, `key-${heard.length}.js`, `const key = '${TOKEN}';\n`);
    };

    if (host === 'opencode') await promptServer(box, model, () => heard.length > 3);
    else await box.prompt('Bake.', undefined, trusting(box, { model }));

    assert.equal(box.read('key-1.js'), undefined);
    assert.match(heard[1], /PAN guard: This puts a credential \(GitHub token\) into key-1\.js/);
    assert.match(box.read('key-2.js'), /const key/);
    assert.equal(times(heard[2], 'a credential (GitHub token) into key-2.js'), 1);
    assert.deepEqual(
      heard.map((text) => text.includes('workflow.auto_advance is on, and work is due')),
      [false, false, false, true],
    );
    assert.equal(rowsOf(traceOf(box)).filter(({ type }) => type === 'guard').length, 2);
  });

  test(`${host}: the context note arrives once, and the position returns after a compaction`, async () => {
    // Gemini CLI compresses only a conversation of two prompts, and the stop guard gives it the second.
    const box = await bakery(host, { workflow: { auto_advance: host === 'gemini' } });
    const { near, past } = TOKENS[host];
    // Copilot CLI writes its records every few seconds, and Claude Code a moment after each turn.
    const step = host === 'copilot' ? 'sleep 5' : 'sleep 0.3';
    const heard: string[] = [];
    let stage: 'filling' | 'noted' | 'full' | 'compacted' = 'filling';
    const model = (request) => {
      const text = textOf(request);
      const asked = request.parts.at(-1).text.slice(0, 600);
      const wantsSummary =
        stage === 'full' && /summar(?:y|ize)/i.test(asked) && !asked.includes('compacted soon');
      if (request.tools.length === 0 || wantsSummary) {
        stage = 'compacted';
        return { text: '<summary><state_snapshot>Baking.</state_snapshot></summary>' };
      }
      heard.push(text);
      if (host === 'gemini' && heard.length === 1) return { text: 'Hello.' };
      if (COMPACTED.test(text) || heard.length > 12) return { text: 'Done.' };
      if (stage === 'noted') stage = 'full';
      if (stage === 'filling' && text.includes('will be compacted soon')) stage = 'noted';
      const input = { filling: near, noted: near, full: past, compacted: 100 }[stage];
      return {
        ...shellTurn(box, stage === 'filling' ? step : `echo ${heard.length}`),
        usage: { input, output: 10, cached: 0 },
      };
    };

    await box.prompt('Bake.', undefined, trusting(box, { model }));

    const noted = heard.findIndex((text) => text.includes('will be compacted soon'));
    assert.ok(noted > 0, 'The note never came.');
    assert.equal(times(heard[noted + 1], 'will be compacted soon'), 1);
    assert.doesNotMatch(heard[noted], COMPACTED);
    assert.equal(stage, 'compacted');
    assert.match(heard.at(-1).slice(-30000), COMPACTED);
    assert.equal(times(heard.at(-1), 'PAN: the conversation was compacted'), 1);
  });
}

if (HOSTS.includes('codex')) {
  test('codex: doctor asks for trust in the hooks until Codex has it', async () => {
    const box = await bakery('codex');
    const isIdle = async () =>
      (await box.panTools('doctor', '--skip-hosts', '--json')).stdout.includes('hooks_idle');
    const requests = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
      { id: 2, method: 'hooks/list', params: { cwds: [box.project] } },
    ];
    // The server ends with its input, so that stays open until the answer has come.
    const asking = `(cat; for _ in {1..150}; do grep -qs '"id":2' ../listed && break; sleep 0.2; done) | codex app-server > ../listed`;
    writeFiles(box.home, { '.codex/config.toml': `[projects."${box.project}"]\ntrust_level = "trusted"\n` });
    await box.asUser(['bash', '-c', asking], {
      input: requests.map((request) => `${JSON.stringify(request)}\n`).join(''),
    });
    const { hooks } = rowsOf(box.read('../listed')).find(({ id }) => id === 2).result.data[0];
    assert.equal(await isIdle(), true);

    const trust = hooks.map(
      ({ key, currentHash }) => `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
    );
    appendFileSync(join(box.home, '.codex', 'config.toml'), trust.join(''));

    assert.equal(await isIdle(), false);
  });
}
