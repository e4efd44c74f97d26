import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse as parseYaml } from 'yaml';
import { readPrompts, renderPrompts } from '../../src/content/render';
import { spell, spellIn } from '../../src/content/spelling';
import { TARGETS } from '../../src/hosts/all';
import { COMMITTING_VERBS } from '../../src/hosts/codex';
import { cheaperModel } from '../../src/hosts/configuration';
import type { Setup } from '../../src/hosts/host';
import { modelFor } from '../../src/hosts/models';
import { NEUTRAL } from '../../src/hosts/served';
import { registry } from '../../src/registry';
import { parseToml } from '../../src/text/toml';
import { samplePackage } from '../install/sample-package';
import { emptyProject } from '../support/project';
import { checkout } from '../support/scratch';

const ON_WINDOWS: Setup = {
  scope: 'global',
  team: false,
  onWindows: true,
  engineFolder: 'C:/Users/Jo Doe (work)/.host/pan-wizard-core',
  engineInProject: undefined,
  sharedSkills: [],
  usersText: () => undefined,
  read: () => ({}),
  readGlobal: () => undefined,
};
const WINDOWS_CALL = `node "${ON_WINDOWS.engineFolder}/bin/pan-tools.cjs"`;
const sample = readPrompts(samplePackage());

function rendered(id: string, prompts = sample) {
  const target = TARGETS.find((candidate) => candidate.id === id);
  return renderPrompts(prompts, target, target.dialect(ON_WINDOWS));
}

const fieldsOf = (path: string, text: string) =>
  path.endsWith('.toml') ? parseToml(text).value : parseYaml(text.split(/^---$/m)[1]);

function agentFields(id: string, name: string) {
  const [path, text] = Object.entries(rendered(id)).find(([file]) => file.includes(name));
  return fieldsOf(path, text);
}

for (const target of TARGETS) {
  test(`${target.id}: on Windows the engine is called by one quoted path that no shell has to expand`, () => {
    const files = rendered(target.id);
    const wiring = JSON.stringify(target.wiring(ON_WINDOWS));
    assert.equal(
      Object.values(files).filter((text) => text.replaceAll('\\"', '"').includes(`${WINDOWS_CALL} version`))
        .length,
      2,
    );
    assert.doesNotMatch(Object.values(files).join() + wiring, /\$HOME|~\/|%\w+%|pan-path|\.sh\b/);
  });

  test(`${target.id}: every shipped prompt becomes a file that parses, with nothing left neutral`, () => {
    const prompts = readPrompts(checkout);
    const files = Object.entries(rendered(target.id, prompts)).filter(([path]) => !path.endsWith('.yaml'));
    assert.equal(files.length, prompts.commands.length + prompts.agents.length);
    for (const [path, text] of files) {
      if (!path.includes('/references/'))
        assert.equal(typeof fieldsOf(path, text).description, 'string', path);
      assert.doesNotMatch(text, /\{\{(?:spawn|ask|terminal|include)\b|`pan-tools|^ *pan-tools /m, path);
    }
  });
}

test("an agent's tools, effort and turns are put in each host's words, or left out where it has none", () => {
  const { effort, maxTurns } = agentFields('claude', 'pan-baker');
  assert.deepEqual([effort, maxTurns, agentFields('claude', 'pan-taster').tools], ['high', 40, 'Read, Bash']);
  assert.equal(agentFields('codex', 'pan-baker').model_reasoning_effort, 'high');
  assert.match(agentFields('codex', 'pan-taster').developer_instructions, /Do not edit files/);
  assert.deepEqual(
    ['pan-baker', 'pan-taster'].map((name) => agentFields('gemini', name).max_turns),
    [40, 200],
  );
  assert.equal(agentFields('opencode', 'pan-taster').permission.edit, 'deny');
  assert.deepEqual(agentFields('copilot', 'pan-taster').tools, ['read', 'execute']);
});

test('an agent is told what to do instead of asking, and instead of nesting where it cannot', () => {
  assert.match(
    rendered('gemini')['agents/pan-baker.md'],
    /cannot start subagents here[^]*cannot ask the user/,
  );
  assert.match(rendered('claude')['agents/pan-baker.md'], /Call the Agent tool[^]*cannot ask the user/);
});

test('calls are rewritten in code spans, lines and remedies, but not in prose or paths', () => {
  const dialect = { ...NEUTRAL, engine: 'node "/a $& b/t.cjs"', commandPrefix: '$pan-' };
  assert.equal(
    spellIn(
      dialect,
      'Use `pan-tools state`, then /pan:go.\n  pan-tools undo\nRun "pan-tools help". What pan-tools did is in `pan-tools.cjs` and a/pan:b.',
    ),
    'Use `node "/a $& b/t.cjs" state`, then $pan-go.\n  node "/a $& b/t.cjs" undo\nRun `node "/a $& b/t.cjs" help`. What pan-tools did is in `pan-tools.cjs` and a/pan:b.',
  );
});

test('a checkout leaves calls and commands as they are, and expands the placeholders neutrally', () => {
  assert.equal(spell('`pan-tools state` /pan:go {{ask}}'), `\`pan-tools state\` /pan:go ${NEUTRAL.ask}`);
  assert.deepEqual(
    ['reasoning', 'mid', 'fast'].map((tier) => modelFor(tier, emptyProject(), 'auto')),
    ['inherit', 'sonnet', 'haiku'],
  );
});

test("a cheaper model is named only where the host's provider would know it", () => {
  const usual = emptyProject();
  const own = emptyProject({
    '.codex/config.toml': 'model_provider = "local"\n',
    'opencode.json': '{ "small_model": "local/tiny" }',
  });
  const ownProviders = { dir: own.dir, env: { ...own.env, COPILOT_PROVIDER_BASE_URL: 'http://127.0.0.1:1' } };
  const fast = (place) => ['codex', 'opencode', 'copilot'].map((id) => cheaperModel(id, 'fast', place));
  assert.deepEqual(fast(usual), ['gpt-6-luna', undefined, 'claude-haiku-5.5']);
  assert.deepEqual(fast(ownProviders), [undefined, 'local/tiny', undefined]);
});

test("every verb that Codex's rules let out of the sandbox exists", () => {
  const names = registry.all().map(({ name }) => name);
  assert.deepEqual(
    COMMITTING_VERBS.filter((verb) => !names.includes(verb)),
    [],
  );
});
