import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseConfig, setting, settingIn } from '../../../../src/planning/config';
import { withSetting } from '../../../../src/planning/config-edit';
import { SETTINGS } from '../../../../src/planning/config-keys';
import { settingNotes } from '../../../../src/planning/config-notes';
import { configProblems, valueProblems } from '../../../../src/planning/config-problems';
import { emptyProject, projectOf } from '../../../support/project';
import { awkwardText, holds, withCrlf } from '../../../support/properties';
import { checkout, writeFiles } from '../../../support/scratch';

const withConfig = (data: object | string) =>
  projectOf({ 'config.json': typeof data === 'string' ? data : JSON.stringify(data) });
const written = (project) => JSON.parse(project.read('config.json'));

test("setting one key leaves the file's comments, indentation, line endings and mark alone", async () => {
  const text = `\uFEFF${withCrlf('{\n\t// cheap for now\n\t"model_profile": "budget",\n\t"x-shop": 1.50,\n}\n')}`;
  const project = withConfig(text);
  await project.run('config-set model_profile Quality');
  assert.equal(project.read('config.json'), text.replace('budget', 'quality'));
});

test("a word is read as its setting's type", async () => {
  const project = withConfig({});
  for (const line of [
    'workflow.test_command true',
    'commit_docs no',
    'workflow.mutation_floor 0.50',
    'cost.rates.big-5.1.input 3',
    'x-shop.ovens 2',
  ])
    await project.run(`config-set ${line}`);
  assert.deepEqual(written(project), {
    workflow: { test_command: 'true', mutation_floor: 0.5 },
    commit_docs: false,
    cost: { rates: { 'big-5.1': { input: 3 } } },
    'x-shop': { ovens: 2 },
  });
  assert.equal(await project.run('config-get cost.rates.big-5.1.input'), 3);
});

test('a wrong value or an unknown key is refused, with what would be right', async () => {
  const project = withConfig({ granularity: 'fine' });
  const refusals = {
    'model_profile cheap': /one of balanced, quality, budget/,
    'workflow.verifer false': /Did you mean workflow.verifier/,
    'phase_gate warn': /Did you mean workflow.phase_gate/,
    'workflow.mutation_floor 60': /from 0 to 1/,
    'parallelization.max_concurrent_agents 0': /1 or more/,
    'effort_overrides.pan-planner huge': /one of low/,
    'workflow off': /an object of settings/,
    'workflow \'{"research": true, "verifier": 3}\'': /workflow.verifier must be true or false/,
    'cost.rates \'{"big": {"input": "dear"}}\'': /cost.rates.big.input must be a number/,
    'commit_docs.inner true': /not a setting/,
  };
  for (const [line, message] of Object.entries(refusals))
    assert.match((await project.fail(`config-set ${line}`)).message, message);
  assert.equal(await project.run('config-set granularity coarse --raw'), 'granularity=coarse');
});

test('an older spelling cannot overrule a value that was just set', async () => {
  const project = withConfig({ verifier: true, planning: { commit_docs: true }, 'workflow.research': true });
  assert.equal(await project.run('config-get workflow.verifier'), true);
  for (const key of ['workflow.verifier', 'commit_docs', 'workflow.research'] as const) {
    await project.run(`config-set ${key} false`);
    assert.equal(setting(project.tree(), key), false);
    assert.equal(await project.run(`config-get ${key}`), false);
  }
  assert.equal(written(project)['workflow.research'], false);
});

test('parallelization is a switch or a group, and neither form loses the other', async () => {
  const project = withConfig({ parallelization: true });
  await project.run('config-set parallelization.enabled false');
  assert.deepEqual(written(project), { parallelization: false });
  await project.run('config-set parallelization.max_concurrent_agents 2');
  assert.deepEqual(written(project), { parallelization: { enabled: false, max_concurrent_agents: 2 } });
  await project.run('config-set parallelization true');
  assert.deepEqual(written(project), { parallelization: { enabled: true, max_concurrent_agents: 2 } });
});

test('setting a group keeps its other members, and null restores a default', async () => {
  const project = withConfig({ workflow: { verifier: false, plan_check: false } });
  await project.run(['config-set', 'workflow', '{"plan_check": null}']);
  const { config } = await project.run('state load');
  assert.deepEqual([config.verifier, config.plan_checker], [false, true]);
});

test('a config that does not parse is an error with its line, and is never overwritten', async () => {
  const project = withConfig('{\n  "mode": "yolo"\n  "depth": "quick"\n}\n');
  for (const line of [
    'config-get mode',
    'config-set mode yolo',
    'config-ensure-section',
    'config-list',
    'state load',
  ])
    assert.match((await project.fail(line)).message, /config.json, line 3/);
});

test("a new config starts from the user's defaults, in any spelling, and bad ones are named", async () => {
  const project = emptyProject();
  writeFiles(project.home, { '.pan-wizard/defaults.json': '{ "depth": "deep" }' });
  assert.match((await project.fail('config-ensure-section')).message, /defaults.json: depth must be/);
  writeFiles(project.home, {
    '.pan-wizard/defaults.json': '\uFEFF{ "research": true, "workflow": { "verifier": false }, "x-me": 1 }',
  });
  await project.run('config-ensure-section');
  const { config } = await project.run('state load');
  assert.deepEqual(
    [config.research, config.verifier, config.plan_checker, written(project)['x-me']],
    [true, false, true, 1],
  );
  assert.equal(await project.run('config-ensure-section --raw'), 'exists');
});

test("a config's problems are its unknown keys and wrong values, and never the user's own keys", () => {
  const data = {
    mode: 'fast',
    'x-a': 1,
    workflow: { 'x-b': 1, ovens: 2, research: true },
    git: { branching_strategy: 'phase' },
    build: null,
  };
  assert.deepEqual(
    configProblems(parseConfig('c', JSON.stringify(data))).map(({ key, kind }) => `${key} ${kind}`),
    ['mode wrong_type', 'workflow.ovens unknown'],
  );
});

test('every default is a valid value of its setting', () => {
  for (const [name, { fallback }] of Object.entries(SETTINGS))
    assert.deepEqual(valueProblems(name, fallback), []);
});

test('any text that is set reads back, in a CRLF file as in an LF one', () => {
  const text = '{\n  "mode": "yolo" // brave\n}\n';
  holds(
    fc.property(awkwardText, (value) => {
      const [plain, windows] = [text, withCrlf(text)].map((source) =>
        withSetting(parseConfig('c', source), 'workflow.test_command', value),
      );
      assert.equal(settingIn(plain, 'workflow.test_command'), value);
      assert.equal(windows.source, withCrlf(plain.source));
    }),
  );
});

test('a setting is listed as reserved exactly when no code reads it', () => {
  const source = readdirSync(join(checkout, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.includes('config-'))
    .map((path) => readFileSync(join(checkout, 'src', path), 'utf8'))
    .join('');
  const read = new Set(
    [...source.matchAll(/\b(?:setting|settingIn|writtenValue)\(\s*[^,;]+,\s*'([\w.]+)'/g)].map(
      ([, name]) => name,
    ),
  );
  const misplaced = settingNotes().filter(({ name, use }) =>
    use === 'reserved' ? read.has(name) : !source.includes(`'${name}'`),
  );
  assert.deepEqual(misplaced, [], 'Move these to the right group in src/planning/config-notes.ts');
});

test('an empty file, and a value that is ignored, are named as such', async () => {
  assert.match((await withConfig('\r\n').fail('config-list')).message, /the file is empty/);
  const { json, notes } = await withConfig({ workflow: { mutation_floor: '0,7' } }).call('config-list');
  assert.equal(json.settings.find(({ key }) => key === 'workflow.mutation_floor').value, 0.6);
  assert.match(notes.join(), /mutation_floor must be a number from 0 to 1, not "0,7"/);
});
