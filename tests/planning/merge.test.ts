import assert from 'node:assert/strict';
import test from 'node:test';
import fc from 'fast-check';
import { mergePlanningFile } from '../../src/planning/merge/file';
import { emptyProject, projectOf } from '../support/project';
import { holds, withCrlf } from '../support/properties';
import { treeFiles } from '../support/trees';

const START = treeFiles({ phases: ['Dough', { name: 'Oven', plans: 3 }, 'Boxes'] });

const changed = (text: string, ...swaps: [string | RegExp, string][]) =>
  swaps.reduce((old, [from, to]) => {
    assert.notEqual(old.replace(from, to), old, `nothing matches ${from}`);
    return old.replace(from, to);
  }, text);

async function after(file: string, ...calls: string[]) {
  const project = projectOf(START);
  for (const call of calls) await project.run(call);
  return project.read(file);
}

/** The text of a merge that must be clean, and the same whichever side is ours. */
function merged(file: string, ours: string, theirs: string, base = START[file]) {
  const result = mergePlanningFile(file, { base, ours, theirs });
  assert.deepEqual(result, {
    text: mergePlanningFile(file, { base, ours: theirs, theirs: ours }).text,
    conflicts: 0,
  });
  return result.text;
}

function conflictIn(file: string, ours: string, theirs: string, base = START[file]) {
  const { text, conflicts } = mergePlanningFile(file, { base, ours, theirs });
  assert.ok(conflicts > 0, text);
  return [...text.matchAll(/^<{7} ours\n([^]*?)^={7}\n([^]*?)^>{7} theirs\n/gm)].map((hunk) => hunk.slice(1));
}

test('two sides that each finish a plan have finished two', () => {
  const finish = (plan: string) =>
    changed(
      START['roadmap.md'],
      [`[ ] ${plan}`, `[x] ${plan}`],
      ['3 plans', '1/3 plans executed'],
      ['0/3 | Not started', '1/3 | In progress'],
    );
  assert.equal(
    merged('roadmap.md', finish('02-01'), finish('02-02')),
    changed(finish('02-01'), ['[ ] 02-02', '[x] 02-02'], [/1\/3/g, '2/3']),
  );
});

test('a tick follows a phase that the other side renumbered and renamed', async () => {
  const tick = (text: string) =>
    changed(text, [/- \[ \] (\*\*Phase \d: (?:Boxes|Tins).*)/, '- [x] $1 (completed 2027-02-01)']);
  const renumbered = await after('roadmap.md', 'phase remove 1');
  const renamed = changed(START['roadmap.md'], [/Boxes/g, 'Tins']);
  for (const other of [renumbered, renamed])
    assert.equal(merged('roadmap.md', tick(START['roadmap.md']), other), tick(other));
});

test('a disagreement gets markers around itself alone, and the rest is merged', async () => {
  const ours = changed(await after('roadmap.md', 'phase add Van'), ['rely on oven', 'rely on gas']);
  const theirs = changed(await after('roadmap.md', 'phase add Cakes'), [
    'The bakery can rely on oven',
    'The shop can rely on oven',
  ]);
  assert.deepEqual(conflictIn('roadmap.md', ours, theirs), [
    ['**Goal:** The bakery can rely on gas\n', '**Goal:** The shop can rely on oven\n'],
  ]);
});

test('a phase that one side removes and the other changes is a conflict', async () => {
  const reworded = changed(START['roadmap.md'], ['rely on boxes', 'rely on tins']);
  const [[gone, kept]] = conflictIn('roadmap.md', await after('roadmap.md', 'phase remove 3'), reworded);
  assert.equal(gone, '');
  assert.match(kept, /### Phase 3: Boxes\n.*rely on tins/);
});

test('a tick does not carry over to an entry that replaced the ticked one', () => {
  const ours = changed(START['project.md'], ['[ ] Orders', '[x] Orders']);
  const theirs = changed(START['project.md'], ['Orders survive a power cut', 'Prices include tax']);
  assert.equal(conflictIn('project.md', ours, theirs).length, 1);
});

test('criteria that both sides add are numbered in turn, and a footer stays last and single', () => {
  const footer = (day: string) => `\n---\n*Last updated: 2027-01-${day}*\n`;
  const base = '# Roadmap\n\n### Phase 1: Dough\n**Success Criteria**:\n  1. It rises\n';
  const side = (criterion: string, phase: string, day: string) =>
    `${base}  2. ${criterion}\n\n### Phase 2: ${phase}\n${footer(day)}`;
  assert.equal(
    merged(
      'roadmap.md',
      side('It is salted', 'Van', '17'),
      side('It keeps', 'Cakes', '16'),
      base + footer('15'),
    ),
    `${base}  2. It is salted\n  3. It keeps\n\n### Phase 2: Cakes\n\n### Phase 2: Van\n${footer('17')}`,
  );
});

test('requirements are joined and their total added up, but one id for two things is a conflict', () => {
  const text = (total: number, ...lines: string[]) =>
    `# Requirements\n\n- [ ] **BAKE-01**: Bread\n${lines.map((line) => `- [ ] ${line}\n`).join('')}\n**Coverage:**\n- v1 requirements: ${total} total\n`;
  const [cakes, van, tea] = ['**CAKE-01**: Cakes', '**VAN-01**: A van', '**TEA-01**: Tea'];
  assert.equal(
    merged('requirements.md', text(3, tea, van), text(3, cakes, tea), text(1)),
    text(4, cakes, tea, van),
  );
  assert.equal(conflictIn('requirements.md', text(2, van), text(2, '**VAN-01**: A bike'), text(1)).length, 1);
});

test('blockers come and go on both sides, and an empty list says so', () => {
  const withBlockers = (list: string) =>
    changed(START['state.md'], [/(Concerns\n\n)None yet\./, `$1${list}`]);
  const join = (base, ours, theirs) =>
    merged('state.md', withBlockers(ours), withBlockers(theirs), withBlockers(base));
  assert.equal(join('- No flour', 'None', '- No flour\n- No gas'), withBlockers('- No gas'));
  assert.equal(join('- No flour', '- No salt', '- No gas'), withBlockers('- No gas\n- No salt'));
  assert.equal(join('- No flour\n- No gas', '- No gas', '- No flour'), withBlockers('None'));
});

test("the later position stands whole, but a status in someone's own words is never dropped", () => {
  const at = (phase: string, name: string, hour: string, status = 'Ready to plan') =>
    changed(
      START['state.md'],
      [/(Phase:\*\*|current_phase:) 1/g, `$1 ${phase}`],
      ['** Dough', `** ${name}`],
      ['T08', `T${hour}`],
      ['In progress', status],
    );
  assert.equal(merged('state.md', at('3', 'Boxes', '09'), at('2', 'Oven', '10')), at('2', 'Oven', '10'));
  const blocked = at('3', 'Boxes', '09', 'Blocked on legal');
  assert.match(merged('state.md', blocked, at('2', 'Oven', '10')), /Boxes[^]*Blocked on legal/);
  const statuses = conflictIn('state.md', blocked, at('3', 'Boxes', '10', 'Cancelled'));
  assert.deepEqual(statuses, [['**Status:** Blocked on legal\n', '**Status:** Cancelled\n']]);
});

test('config is merged by key, with its comments, and two values for one key are a conflict', () => {
  const config = (depth: string, files: string, more = '') =>
    `{\n  // Ours to keep\n  "depth": "${depth}",\n  "cache": { "extra_files": [${files}] }${more}\n}\n`;
  const base = config('quick', '"a"');
  const text = merged(
    'config.json',
    config('standard', '"a", "b"'),
    config('quick', '"c"', ',\n  "build": "make"'),
    base,
  );
  assert.deepEqual(JSON.parse(changed(text, ['// Ours to keep', ''])), {
    depth: 'standard',
    cache: { extra_files: ['b', 'c'] },
    build: 'make',
  });
  assert.deepEqual(conflictIn('config.json', config('x', '"a"'), config('y', '"a"'), base), [
    ['  "depth": "x",\n', '  "depth": "y",\n'],
  ]);
});

test('a ledger is joined in order of time, and a rewritten row does not come back', () => {
  const rows = (...pairs: string[]) =>
    pairs.map((pair) => `{"id":"${pair[0]}","ts":"${pair[1]}"}\n`).join('');
  assert.equal(
    merged('findings.jsonl', rows('A1', 'z2', 'b4'), rows('a1', 'y3', 'c5'), rows('a1')),
    rows('A1', 'z2', 'y3', 'b4', 'c5'),
  );
});

test('our line endings and byte-order mark stay, whatever the other side uses', async () => {
  const [van, cakes] = [
    await after('roadmap.md', 'phase add Van'),
    await after('roadmap.md', 'phase add Cakes'),
  ];
  const { text } = mergePlanningFile('.planning/ROADMAP.md', {
    base: START['roadmap.md'],
    ours: `\uFEFF${withCrlf(van)}`,
    theirs: cakes,
  });
  assert.equal(text, `\uFEFF${withCrlf(merged('roadmap.md', van, cakes))}`);
});

test("a value of the state that one side only quoted anew takes the other side's change", () => {
  const state = (plan: string) => `---\ncurrent_plan: ${plan}\n---\n\n# State\n`;
  const versions = { base: state('Not started'), ours: state('"Not started"'), theirs: state('"1"') };
  assert.deepEqual(mergePlanningFile('state.md', versions), { text: state('"1"'), conflicts: 0 });
});

test('items that both sides add are sorted by their words, ticked or not', () => {
  const list = (...items: string[]) =>
    `# Shop\n\n- [ ] Apples\n${items.map((item) => `- ${item}\n`).join('')}`;
  const versions = { base: list(), ours: list('[x] Cakes', '[x] Van'), theirs: list('[ ] Loyalty') };
  assert.equal(mergePlanningFile('project.md', versions).text, list('[x] Cakes', '[ ] Loyalty', '[x] Van'));
});

test('text that the sides file under different headings is left to git, not kept twice', () => {
  const under = (heading: string) => `# Shop\n\n## Aims\n\n${heading}- Bread\n`;
  const versions = { base: under(''), ours: under('## Now\n\n'), theirs: under('## Later\n\n') };
  assert.equal(mergePlanningFile('project.md', versions), undefined);
});

test('whatever lines two sides add, wherever they add them, all are in the result', () => {
  const shapes = fc.constantFrom(
    '- @',
    '  - @',
    '| @ | x |',
    '@',
    '## @',
    '#### @',
    '**@:** x',
    '\n@\n',
    '```\n@\n```',
  );
  const additions = fc.array(fc.tuple(fc.nat(70), shapes), { minLength: 1, maxLength: 4 });
  const files = fc.constantFrom('roadmap.md', 'state.md', 'requirements.md', 'project.md');
  holds(
    fc.property(files, additions, additions, (file, ...sides) => {
      const [ours, theirs] = sides.map((added, side) => {
        const lines = START[file].split('\n');
        added.forEach(([at, shape], count) =>
          lines.splice(at % lines.length, 0, shape.replace('@', `new${side}x${count}`)),
        );
        return lines.join('\n');
      });
      const result = mergePlanningFile(file, { base: START[file], ours, theirs });
      fc.pre(result !== undefined);
      const { text, conflicts } = result;
      const filled = (source: string) => source.split('\n').filter((line) => line.trim());
      const lost = [...filled(ours), ...filled(theirs)].filter((line) => !filled(text).includes(line));
      assert.deepEqual(lost, []);
      if (conflicts === 0)
        assert.equal(
          filled(text).length,
          filled(ours).length + filled(theirs).length - filled(START[file]).length,
        );
    }),
  );
});

test('merge file falls back on lines for a plan, and exits 1 on a conflict', async () => {
  const project = emptyProject({ base: 'a\n', ours: 'a\nb\n', theirs: 'a\nc\n' });
  const { exitCode, json } = await project.call('merge file base ours theirs 01-01-plan.md');
  assert.deepEqual(
    [exitCode, json.by, project.readFile('ours')],
    [1, 'lines', 'a\n<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n'],
  );
  assert.equal((await project.fail('merge file base ours nowhere')).error, 'file_not_found');
});

test("the roadmap's bookkeeping goes as far as either side took it, but a step back is a conflict", () => {
  const roadmap = (phases: string, cells: string) =>
    `## Milestones\n\n- **v1.0 A** - Phases ${phases}\n\n| Phase | Plans | Status | Completed |\n|-|-|-|-|\n| 1. A | ${cells} |\n`;
  const base = roadmap('1-2', '0/TBD | Planned | -');
  const [ours, theirs] = [
    roadmap('1-4', '1/9 | Complete | 2027-01-02'),
    roadmap('1-3', '2/2 | In progress | 2027-01-01'),
  ];

  assert.equal(merged('roadmap.md', ours, theirs, base), roadmap('1-4', '2/2 | Complete | 2027-01-01'));
  assert.match(
    merged('roadmap.md', roadmap('1-2', '0/2 | Planned | -'), roadmap('1-2', '0/3 | Planned | -'), base),
    /0\/3/,
  );
  assert.equal(conflictIn('roadmap.md', ours, roadmap('1-2', '0/TBD | Not started | -'), base).length, 1);
  assert.equal(conflictIn('roadmap.md', ours, theirs.replace('v1.0 A', 'v1.0 B'), base).length, 1);
});

test("the state's counts and progress take both sides' changes, and only a side's own word makes it 100%", () => {
  const state = (plans: number, percent: number, note: string) =>
    `---\nprogress:\n  percent: ${percent}\n---\n\nProgress: ${percent}%\n\nTotal plans completed: ${plans}\n\n- ${note}\n`;
  const figures = (ours: number, theirs: number) =>
    merged('state.md', state(3, ours, 'a'), state(5, theirs, 'a'), state(2, 10, 'a'))
      .match(/\d+/g)
      .join(' ');

  assert.deepEqual(
    [figures(20, 40), figures(10, 40), figures(60, 70), figures(100, 70)],
    ['50 50 6', '40 40 6', '99 99 6', '100 100 6'],
  );
});

test('a requirement that both sides added alike is counted once', () => {
  const list = (...ids: number[]) =>
    `${ids.map((id) => `- [ ] **A-${id}**: Part ${id}\n`).join('')}\nMapped: ${ids.length}\n`;

  assert.equal(merged('requirements.md', list(1, 2, 3), list(1, 2, 4), list(1)), list(1, 2, 3, 4));
});

test("a setting's list keeps what either side added and neither removed, as a new group keeps both sides' keys", () => {
  const [base, ours, theirs] = [
    { list: ['a', 'b'], gone: 1 },
    { list: ['b', 'c'], group: { a: 1 }, fresh: [1] },
    { list: ['a', 'b', 'd'], gone: 1, group: { b: 2 }, fresh: [2] },
  ].map((value) => JSON.stringify(value));
  const { text, conflicts } = mergePlanningFile('config.json', { base, ours, theirs });

  assert.deepEqual(
    [JSON.parse(text), conflicts],
    [{ list: ['b', 'c', 'd'], group: { a: 1, b: 2 }, fresh: [1, 2] }, 0],
  );
  assert.equal(conflictIn('config.json', '{"a":[1]}\n', '{"a":2}\n', '{"a":[]}\n').length, 1);
});

test('a document that both sides began, or that holds JSON or markers, is left to git, unless it is a log', () => {
  const [ours, theirs] = ['# Log\n\n## A\n', '# Log\n\n## B\n'];

  for (const base of ['', '{ "a": 1 }\n', '<<<<<<< ours\n'])
    assert.equal(mergePlanningFile('project.md', { base, ours, theirs }), undefined);
  for (const log of ['milestones.md', 'roadmap-history.md', 'state-history.md'])
    assert.equal(merged(log, ours, theirs, ''), '# Log\n\n## A\n\n## B\n');
});

test('a tick carries over to an entry that the other side reworded', () => {
  const list = (box: string, flour: string) =>
    `- [${box}] Weigh the ${flour}flour each morning\n- [ ] Sweep\n`;

  assert.equal(merged('project.md', list('x', ''), list(' ', 'rye '), list(' ', '')), list('x', 'rye '));
});

test('what both sides add at one place is joined with its entries first, its prose whole and its headings last', () => {
  const base = '# P\n\n- a\n';
  const [ours, theirs] = [`${base}- c\n\n## Oven\n`, `${base}- b\n\nZest\n\nApples\n\n### Vans\n`];

  assert.equal(
    merged('project.md', ours, theirs, base),
    `${base}- b\n- c\n\nZest\n\nApples\n\n### Vans\n\n## Oven\n`,
  );
});

test('two cells of a row, or two ends of a paragraph, change apart, and padding is no change', () => {
  const text = (row: string, first: string, last: string) =>
    `| Name | A | B |\n|-|-|-|\n| Rye |${row}|\n\n${first} we weigh\nthe flour and the water\nand bake ${last}\n`;

  assert.equal(
    merged(
      'project.md',
      text(' 2 |  1  ', 'Then', 'it'),
      text(' 1 | 3 ', 'First', 'bread'),
      text(' 1 | 1 ', 'First', 'it'),
    ),
    text(' 2 | 3 ', 'Then', 'bread'),
  );
});

test("a phase's number and its name change apart, but two changes to the words of one entry are a conflict", () => {
  const roadmap = (title: string) => `- [ ] **Phase ${title}** - hot\n\n### Phase 1: A\n`;
  const base = roadmap('3: Oven');

  assert.equal(
    merged('roadmap.md', roadmap('2: Oven'), base.replace('hot', 'cold'), base),
    roadmap('2: Oven').replace('hot', 'cold'),
  );
  assert.equal(conflictIn('project.md', '- **A** 2 hot\n', '- **A** 1 cold\n', '- **A** 1 hot\n').length, 1);
});

test('a decision that both sides reworded is a conflict, where two new blockers would be joined', () => {
  const merging = (title: string) => {
    const [base, ours, theirs] = ['gas', 'wood', 'coal'].map(
      (fuel) => `## ${title}\n\n- Heat the big oven by ${fuel}\n`,
    );
    return mergePlanningFile('state.md', { base, ours, theirs }).conflicts;
  };

  assert.deepEqual(['Decisions', 'Blockers'].map(merging), [1, 0]);
});

test('progress that one side took out of the state is not summed', () => {
  const state = (progress: string) => `# State\n\n${progress}- Flour\n`;
  const [base, ours, theirs] = [state('Progress: 10%\n\n'), state(''), state('Progress: 30%\n\n')];

  const { text, conflicts } = mergePlanningFile('state.md', { base, ours, theirs });

  assert.deepEqual([text.match(/Progress: .*/g), conflicts], [['Progress: 30%'], 1]);
});
