import assert from 'node:assert/strict';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { splitShellWords } from '../../src/text/shell-words';
import { panTools } from '../support/built';
import { startModelServer } from './support/model-server';
import { pinnedBinFolder } from './support/pinned-hosts';
import { DRIVERS, HOSTS, Sandbox } from './support/sandbox';
import { say, shell, write } from './support/script';

// Not one of GitHub's, which Copilot CLI masks by itself.
const SECRET = `glpat-${'Ab3dE6gH9'.repeat(4)}`;
const FAILING = 'sh bake.sh';

/** Codex's own models run a command from inside a program, which leaves other rows than a direct call does. */
async function inCodeMode(_request, play) {
  const turn = await play();
  const [call] = turn.calls ?? [];
  if (call?.input.cmd !== FAILING) return turn;
  return {
    calls: [
      { id: call.id, name: 'exec', input: `text(await tools.exec_command(${JSON.stringify(call.input)}))` },
    ],
  };
}

/** Runs the printed command headless, and gives what the model is sent. */
async function requestAfter(box: Sandbox, resume: string, words: string) {
  const requests = [];
  const { url: modelUrl, stop } = await startModelServer(
    async (request) => requests.push(request) && { text: 'Sliced.' },
  );
  const [program, ...resuming] = splitShellWords(resume);
  const driver = DRIVERS[box.host];
  // Copilot CLI refuses this flag beside --resume.
  const usual = driver
    .args({ words, modelUrl, logDir: box.root, asksPermission: false })
    .filter((flag) => flag !== '--trust-folder');
  // Codex's `resume` is a subcommand, which goes before the prompt.
  const args = box.host === 'codex' ? usual.toSpliced(-1, 0, ...resuming) : [...usual, ...resuming];
  const input = driver.wordsOnInput ? words : '';
  const { exitCode, stderr } = await box
    .asUser([join(pinnedBinFolder(box.host), program), ...args], { modelUrl, input })
    .finally(stop);
  assert.equal(exitCode, 0, stderr);
  return requests.find(({ tools }) => tools.length > 0);
}

HOSTS.forEach((from, index) => {
  const to = HOSTS[(index + 1) % HOSTS.length];

  test(`a conversation made by ${from} goes on in ${to}, without its secret`, async () => {
    const source = new Sandbox(from, { 'bake.sh': `echo "The oven is cold, says ${SECRET}"; exit 3\n` });
    source.env.PATH += delimiter + pinnedBinFolder(to);
    const target: Sandbox = Object.create(source, { host: { value: to } });
    await source.prompt(
      `Bake a rye loaf. The bakery knows us as ${SECRET}.`,
      function* () {
        // OpenCode's driver would add a line that hides how the command ended.
        assert.match(
          (yield shell(from === 'opencode' ? `${FAILING} || exit 3` : FAILING)).text,
          new RegExp(SECRET),
        );
        yield write('loaf.txt', 'Rye and caraway\n');
        yield say('We decided on caraway.');
      },
      { model: inCodeMode },
    );

    const { stdout, stderr, exitCode } = await target.asUser([
      'node',
      panTools,
      'handoff',
      '--from',
      from,
      '--to',
      to,
      '--json',
    ]);
    assert.equal(exitCode, 0, stdout + stderr);
    const { resume, digest, left_behind } = JSON.parse(stdout);
    const { parts, body } = await requestAfter(target, resume, 'Now slice it.');

    const placeOf = (role: string, wanted: RegExp) =>
      parts.findLastIndex((part) => part.role === role && wanted.test(part.text));
    const places = [
      placeOf('user', /^Continued from /m),
      placeOf('user', /^Bake a rye loaf/m),
      placeOf('assistant', /The oven is cold[^]*Rye and caraway[^]*We decided on caraway/),
      placeOf('user', /Now slice it/),
    ];
    assert.ok(
      places.every((place, at) => place > (places[at - 1] ?? -1)),
      `${places}: ${JSON.stringify(parts.slice(-6))}`,
    );
    assert.equal((JSON.stringify(body) + stdout).includes(SECRET), false);
    assert.equal(left_behind.secrets, 2);
    assert.deepEqual([digest.files, digest.open_items], [['loaf.txt'], []]);
    assert.match(digest.commands[0], /^\(failed, exit 3\) sh bake\.sh/);
  });
});
