import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { shellWrites } from '../../src/hooks/guarding/shell-writes';
import { projectWith } from '../support/project';
import { HOSTS, OVEN, sessionOn, TOKEN, traced } from './support';

const enforcing = (phases = OVEN) => projectWith({ phases, config: { hooks: { guard: 'enforce' } } });
const writing = (session, path, text = 'x', more = {}) =>
  session.fire('guard', 'before', { ...session.write(path, text), ...more });
const DENIED = /"deny"/;

test('each host gets a denial in the one form that it obeys, and nothing for a harmless write', () => {
  const project = enforcing();
  const replies = HOSTS.map((host) => {
    const session = sessionOn(host, project);
    assert.equal(writing(session, 'src/oven.js'), '');
    return JSON.parse(writing(session, 'src/oven.js', `key = '${TOKEN}'`).replace(/PAN guard: [^"]+/, 'why'));
  });
  const nested = {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: 'why',
    },
  };
  assert.deepEqual(replies, [
    nested,
    nested,
    { decision: 'deny', reason: 'why' },
    { permissionDecision: 'deny', permissionDecisionReason: 'why' },
    { kind: 'deny', text: 'why' },
  ]);
  assert.equal(traced(project).length, 5);
  assert.doesNotMatch(JSON.stringify(project.snapshot()), /ghp_/);
});

test('by default the guard lets the write through, and tells the model once', () => {
  const project = projectWith();
  for (const host of HOSTS) {
    const session = sessionOn(host, project);
    const hears = () => writing(session, `${host}.js`, TOKEN) + session.fire('state-reinject', 'after');
    const first = hears();
    assert.equal(first.match(/a credential \(GitHub token\)/g)?.length, 1, host);
    assert.doesNotMatch(first, /"deny"|ghp_/);
    assert.equal(hears(), '', host);
  }
});

test('a credential may go where git will not take it, or where it already is', () => {
  const project = enforcing();
  project.writeFile('.gitignore', 'local/\n');
  project.writeFile('old.js', TOKEN);
  const session = sessionOn('claude', project.commitAll());
  for (const path of ['.env', 'local/keys.js', 'old.js', join(project.home, 'keys.js')])
    assert.equal(writing(session, path, TOKEN), '', path);
  assert.match(writing(session, '.env.example', TOKEN), DENIED);
  assert.match(
    session.fire('guard', 'before', {
      tool_name: 'MultiEdit',
      tool_input: { file_path: 'a.js', edits: [{ new_string: TOKEN }] },
    }),
    DENIED,
  );
});

test("the engine's files are refused however they are reached, and the user's are not", () => {
  const project = enforcing();
  symlinkSync('.planning', join(project.dir, 'plan'));
  const session = sessionOn('codex', project);
  for (const path of [
    '.planning/STATE.md',
    'src/../.planning/state.md',
    'plan/state.md',
    '.planning/tracks/web/findings.jsonl',
    '.planning/.pan/x',
  ])
    assert.match(writing(session, path), /"deny".*the engine's to write/, path);
  for (const path of ['.planning/roadmap.md', '.planning/codebase/state.md', 'docs/state.md'])
    assert.equal(writing(session, path), '', path);
  const moving =
    '*** Begin Patch\r\n*** Update File: a.md\r\n*** Move to: .planning/state.md\r\n*** End Patch';
  assert.match(session.fire('guard', 'before', session.shell(`apply_patch <<'EOF'\n${moving}\nEOF`)), DENIED);
  assert.match(
    session.fire('guard', 'before', session.shell('cd .planning && echo done >> state.md')),
    DENIED,
  );

  project.write('state.md', '<<<<<<< ours\n');
  assert.equal(writing(session, '.planning/state.md'), '');
});

test('a judge writes only in the planning tree', () => {
  const session = sessionOn('claude', enforcing());
  const as = (agent_type) => ({ agent_id: 'a1', agent_type });
  for (const judge of ['pan-verifier', 'pan-plan-checker', 'pan:pan-reviewer']) {
    assert.match(writing(session, 'src/oven.js', 'x', as(judge)), /"deny".*judges the work/);
    for (const path of ['.planning/phases/02-oven/02-review.md', 'coverage/lcov.info'])
      assert.equal(writing(session, path, 'x', as(judge)), '');
  }
  assert.equal(writing(session, 'src/oven.js', 'x', as('pan-executor')), '');
});

test('on Gemini CLI, which names no caller, a judge is known from the transcript', () => {
  const session = sessionOn('gemini', enforcing());
  const started = (...names) => [
    {
      type: 'gemini',
      toolCalls: names.map((agent_name) => ({ id: 'c1', name: 'invoke_agent', args: { agent_name } })),
    },
  ];
  session.record(started('pan-verifier'));
  assert.match(writing(session, 'src/oven.js'), DENIED);
  session.record(started('pan-verifier', 'pan-executor'));
  assert.equal(writing(session, 'src/oven.js'), '');
});

test('editing an old test that no plan lists is reported while a phase is built, and never refused', () => {
  const project = enforcing([{ name: 'Oven', plans: 2, done: 1 }]);
  project.edit('phases/01-oven/01-02-plan.md', '[src/oven.js]', '[src/oven.js, test/oven.test.js]');
  for (const name of ['oven', 'dough']) project.writeFile(`test/${name}.test.js`, 'old');
  project.commitAll().writeFile('test/new.test.js', 'new');
  const session = sessionOn('claude', project);

  assert.match(writing(session, 'test/dough.test.js'), /additionalContext.*no plan of phase 1 lists/);
  for (const name of ['oven', 'new', 'absent'])
    assert.equal(writing(session, `test/${name}.test.js`), '', name);
});

test('an enforcing guard still denies beside a state file that cannot be read', () => {
  const project = enforcing();
  project.write('state.md', Buffer.from([0xff, 0xfe, 0]));
  assert.match(writing(sessionOn('claude', project), 'a.js', TOKEN), DENIED);
});

test('the files that a command line plainly changes are found, and no others', () => {
  const cases = {
    'npm test 2>&1 | tee -a "my log.txt" >/dev/null': ['/dev/null', 'my log.txt'],
    "sed -i.bak 's/a>b/c/' a.js; sed -n 1p b.js": ['a.js'],
    'cp -r a b && mv c d || rm -f e\\ f': ['b', 'c', 'd', 'e f'],
    "cat > a.md <<'EOF'\n> quoted\nrm b\nEOF\nrm c": ['a.md', 'c'],
    'cd src; echo x>a.js; cd "$OTHER"; echo x > b.js': [join('src', 'a.js')],
    'git commit -m "a > b" # > c': [],
    '[[ a > b ]] && sort < in.txt > $OUT': [],
    'LC_ALL=C sudo /bin/rm a': ['a'],
    '(cd src && echo x > a.js); echo x > b.js': [join('src', 'a.js'), 'b.js'],
    'if true; then rm a; fi': ['a'],
    "Set-Content -Path a.md -Value 'x y'; 'x' | Out-File b.md": ['a.md', 'b.md'],
  };
  for (const [line, paths] of Object.entries(cases))
    assert.deepEqual(
      shellWrites(line).map(({ path }) => path),
      paths,
      line,
    );
});
