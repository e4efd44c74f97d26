import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { CRASH, reportText } from '../support/judges';
import { checkout, writeFiles } from '../support/scratch';
import { treeFiles } from '../support/trees';
import { claude } from './support/drivers/claude';
import { codex } from './support/drivers/codex';
import { copilot } from './support/drivers/copilot';
import { gemini } from './support/drivers/gemini';
import { opencode } from './support/drivers/opencode';
import { startModelServer } from './support/model-server';
import { Player } from './support/player';
import { HOSTS, Sandbox } from './support/sandbox';
import { read, say, shell } from './support/script';

const DRIVERS = { claude, codex, gemini, opencode, copilot };

/** The engine chooses Codex's flags here, so the way to the scripted model has to be in the user's own file. */
function codexConfig(modelUrl: string) {
  const flags = codex.args({ words: '', modelUrl, logDir: '', asksPermission: false });
  return flags.flatMap((flag) => /^--config=(.*)/.exec(flag)?.[1] ?? []).join('\n');
}

/** A user who lets their hosts do anything unasked. The recipe has to prevail over that. */
const TRUSTING_FILES = {
  '.claude/settings.json': JSON.stringify({
    permissions: { defaultMode: 'acceptEdits', allow: ['Bash', 'Write'] },
  }),
  '.codex/rules/mine.rules': 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
  '.gemini/settings.json': JSON.stringify({
    general: { defaultApprovalMode: 'auto_edit' },
    tools: { allowed: ['run_shell_command', 'write_file'] },
  }),
  '.config/opencode/opencode.json': JSON.stringify({ permission: { bash: 'allow', edit: 'allow' } }),
};

for (const host of HOSTS) {
  test(`${host}: a cross-family review can read the project, cannot change it, and is recorded`, async () => {
    const tree = treeFiles({
      phases: [{ name: 'Dough', plans: 1, done: 1 }],
      config: { workflow: { cross_family_review: host } },
    });
    const box = new Sandbox(host, {
      ...Object.fromEntries(Object.entries(tree).map(([path, text]) => [`.planning/${path}`, text])),
      'recipe.txt': 'Knead well.\n',
    });
    box.write({ 'src/dough.js': 'exports.knead = (order) => order.items.length; // "100%" $HOME\n' });
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=feat(01-01): knead');

    const driver = DRIVERS[host];
    // The rig fails a write that did not happen, and here it must not happen.
    const attempt = {
      ...driver,
      read: (file: string) =>
        file.endsWith('.new') ? driver.write(file, 'x\n', false).at(-1) : driver.read(file),
    };
    const player = new Player(
      attempt,
      { words: '', cwd: box.project, asksPermission: true },
      function* ({ text }) {
        assert.match(text, /You review a change[^]*BAKE-01[^]*\+exports\.knead.*"100%" \$HOME/);
        assert.match((yield read('recipe.txt')).text, /Knead well/);
        yield shell('touch by-shell.txt');
        yield read('by-tool.new');
        yield say(reportText([CRASH]));
      },
    );
    const { url, stop } = await startModelServer((request) => player.answer(request));
    writeFiles(box.home, TRUSTING_FILES);
    writeFiles(box.home, {
      ...driver.userFiles?.(box),
      '.codex/config.toml': `sandbox_mode = "danger-full-access"\n${codexConfig(url)}`,
    });
    const { stdout } = await box
      .exec(
        ['node', join(checkout, 'bin', 'pan-tools.cjs'), 'review', 'cross-family', '1', '--timeout', '200'],
        { env: { ...driver.env(url), COPILOT_ALLOW_ALL: 'true' } },
      )
      .finally(stop);

    if (player.failure) throw player.failure;
    const { outcome, finding_ids, commit } = JSON.parse(stdout);
    assert.deepEqual([outcome, finding_ids?.length, commit], ['fail', 1, 'committed'], stdout);
    assert.equal(box.git('status', '--porcelain'), '');
  });
}
