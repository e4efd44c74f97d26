import assert from 'node:assert/strict';
import { test } from 'node:test';
import { knownNames, lintText } from '../../../../src/content/lint';
import { today } from '../../../../src/platform/clock';
import { registry } from '../../../../src/registry';
import { built, PHASE, planned, SERIOUS, unplanned } from '../../../support/agents';
import { emptyProject, projectWith } from '../../../support/project';

const stepOf = async (project, flags = '') => (await project.run(`next-action ${flags}`)).step?.name;
const research = (
  source: string,
) => `---\nstatus: open\n---\n# Research\n\n## Questions\n\n1. How long does dough rise?\n
## Answers\n\n| # | Question | Answer | Source |\n|---|---|---|---|\n| 1 | How long does dough rise? | Two hours | ${source} |\n
## Claims\n\n| Claim | Type | Source | Checked |\n|---|---|---|---|\n| Yeast is 2.1 | version | package.json | 2020-01-01 |
| It rises | general | a trial | ${today()} |\n`;
const DESIGN = `# Design\n\n## Approach\nKnead.\n\n## Interfaces\nrise(dough)\n\n## Decisions\n\n### DD-1: Rise cold\n- Because: time\n
## Failure and Abuse\nIt falls.\n\n## Coverage\n| Requirement | Met by |\n|---|---|\n| BAKE-01 | rise |\n`;

let looks = 0;
async function checkDesign(project, findings) {
  const { findings: open } = await project.run('findings list --phase 1 --status open');
  const resolutions =
    findings.length > 0 ? [] : open.map(({ id }) => ({ id, status: 'resolved', evidence: 'Read' }));
  const block = {
    contract: '1.0',
    phase: '1',
    outcome: findings.length > 0 ? 'fail' : 'pass',
    findings,
    resolutions,
  };
  project.write(
    `${PHASE}/01-design-check.md`,
    `Look ${++looks}\n\n\`\`\`pan-verdict\n${JSON.stringify(block)}\n\`\`\`\n`,
  );
  await project.run(`findings record --phase 1 --file .planning/${PHASE}/01-design-check.md`);
}

test('research that was asked for comes before the plans, needs sources, and reaches the planner', async () => {
  const project = unplanned();
  await project.run("research ask --questions 'How long does dough rise?'");
  assert.equal(await stepOf(project, '--stage plan'), 'research_phase');
  assert.match(await project.run('brief phase-researcher 1'), /1\. How long does dough rise\?/);

  project.write(`${PHASE}/01-research.md`, research('memory'));
  assert.match((await project.fail('research submit 1')).problems[0], /has no source/);
  project.write(`${PHASE}/01-research.md`, research('docs/dough.md'));
  await project.run('research submit 1');

  assert.deepEqual(
    [await stepOf(project, '--stage research'), await stepOf(project)],
    [undefined, 'write_plans'],
  );
  assert.match(await project.run('brief planner 1'), /Two hours[^]*too old to rely on/);
  await project.run("research ask --questions 'And in winter?'");
  assert.match(await project.run('brief phase-researcher 1'), /And in winter\?[^]*Two hours/);
});

test('workflow.research has every phase researched, and a researcher may find that nothing blocks it', async () => {
  const project = unplanned({ workflow: { research: true } });
  assert.equal(await stepOf(project), 'research_phase');
  project.write(`${PHASE}/01-research.md`, '# Research\n\n## Questions\n\nNone — it is plain dough.\n');
  await project.run('research submit 1');
  assert.equal(await stepOf(project), 'write_plans');
});

test("the project's research is answered before the roadmap, and the roadmapper gets it", async () => {
  const project = emptyProject();
  await project.run('config-ensure-section');
  await project.run("research ask --project --market --questions 'How long does dough rise?'");
  assert.equal(await stepOf(project, '--stage research'), 'research_project');
  assert.match(await project.run('brief project-researcher'), /## Market/);
  project.write('research/research-summary.md', research('docs/dough.md'));
  assert.match((await project.fail('research submit')).problems[0], /Market/);
  project.edit(
    'research/research-summary.md',
    /$/,
    '\n## Market\n\n| Product | Source |\n|---|---|\n| Loafy | its page |\n',
  );
  await project.run('research submit');

  assert.equal(await stepOf(project, '--stage research'), undefined);
  assert.match(await project.run('brief roadmapper'), /Two hours/);
});

test('with nyquist_validation, no plan is written until each requirement has a test', async () => {
  const project = unplanned({ workflow: { nyquist_validation: true } });
  const map = (command: string) =>
    project.write(
      `${PHASE}/01-validation.md`,
      `| Requirement | Command |\n|---|---|\n| BAKE-01 | ${command} |\n`,
    );
  assert.doesNotMatch(await project.run('brief phase-researcher 1'), /form of your answers/);
  map('TBD');
  assert.equal(await stepOf(project), 'research_phase');
  assert.match((await project.fail('research submit 1')).problems[0], /BAKE-01 has no row/);
  map('node --test rise');
  await project.run('research submit 1');

  assert.equal(await stepOf(project), 'write_plans');
  for (const agent of ['planner', 'plan-checker', 'verifier'])
    assert.match(await project.run(`brief ${agent} 1`), /node --test rise/);
});

test('a design is checked, revised at most twice, and then goes to the user', async () => {
  const project = unplanned();
  const seen = [await stepOf(project, '--stage design')];
  project.write(`${PHASE}/01-design.md`, DESIGN.replace('BAKE-01', 'All').replace('DD-1: ', ''));
  assert.equal((await project.fail('design submit 1')).problems.length, 2);
  project.write(`${PHASE}/01-design.md`, DESIGN);
  for (let round = 0; round < 3; round++) {
    await project.run('design submit 1');
    seen.push(await stepOf(project, '--stage design'));
    await checkDesign(project, [SERIOUS]);
    seen.push(await stepOf(project, '--stage plan'));
  }
  assert.deepEqual(
    seen.join(' '),
    'write_design check_design revise_design check_design revise_design check_design decide_findings',
  );
  assert.match(await project.run('brief designer 1'), /The dough never rises/);

  await project.run('design submit 1');
  await checkDesign(project, []);
  assert.deepEqual(
    [await stepOf(project, '--stage design'), await stepOf(project)],
    [undefined, 'write_plans'],
  );
  assert.match(await project.run('brief planner 1'), /Rise cold[^]*Handing decisions on/);
  assert.match(await project.run('brief plan-checker 1'), /No plan cites DD-1/);
});

test("the user's wishes outdate the plans that were written without them", async () => {
  const project = await planned();
  assert.match(await project.run('discuss brief'), /goes in \.planning\/phases\/01-dough\/01-context\.md/);
  assert.doesNotMatch(await project.run('discuss brief --read-only'), /goes in/);
  assert.equal((await project.fail('discuss submit 1')).error, 'context_invalid');
  project.write(`${PHASE}/01-context.md`, '# Context\n\n- Rye only\n');

  assert.deepEqual((await project.run('discuss submit 1')).outdated_plans, ['01-01']);
  assert.equal(await stepOf(project), 'revise_plans');
  assert.equal(project.git('status', '--porcelain'), '');
});

test('a small codebase gets one mapper, a map may name only real files, and it is redone when the code moves', async () => {
  const project = emptyProject({ 'src/oven.js': 'exports.heat = 220;\n' }).commitAll();
  const { step } = await project.run('next-action --stage map');
  assert.deepEqual([step.run, step.agents.length], [['pan-tools config-ensure-section'], 1]);
  await project.run('config-ensure-section');
  const paths = (await project.run('brief document_code')).match(/\.planning\/codebase\/\S+/g);
  for (const path of paths)
    project.writeFile(path, '# Title\n\nSee `src/oven.js:1`, `node:fs` and `pkg/x.js`.\n');
  project.edit('codebase/stack.md', 'oven', 'stove');

  assert.equal(paths.length, 9);
  assert.match(
    (await project.fail('map submit')).problems.join(),
    /^\S+stack\.md, line 3: there is no src\/stove\.js[^,]*,[^,]*$/,
  );
  project.edit('codebase/stack.md', 'stove', 'oven');
  await project.run('map submit');
  assert.equal(await stepOf(project, '--stage map'), undefined);
  project.writeFile('src/oven.js', '// hot\n'.repeat(80_000));
  assert.equal((await project.run('next-action --stage map')).step.agents.length, 4);
  await project.run('map submit arch');
  assert.equal((await project.run('next-action --stage map')).step.agents.length, 3);
});

test('references reach an executor only where the project calls for them', async () => {
  const project = await planned();
  const titles = async () =>
    (await project.run('brief executor 01-01')).match(/^## (?:Guardrails|Git in|The map|Ask first)/gm);
  assert.deepEqual(await titles(), ['## Ask first']);
  await project.run('quick start Mend the typo');
  assert.match(await project.run('brief executor quick-1'), /## Ask first/);
  project.write('codebase/conventions.md', 'Tabs.\n');
  project.write(
    'config.json',
    '{"branching_strategy": "phase", "safety": {"always_confirm_destructive": false, "always_confirm_external_services": false}}',
  );
  assert.deepEqual(await titles(), ['## The map', '## Guardrails', '## Git in']);
});

test('every brief of these agents holds only calls that parse', async () => {
  const project = unplanned({ brave_search: true, workflow: { research: true, nyquist_validation: true } });
  const names = knownNames(registry);
  for (const line of [
    'document_code',
    'project-researcher',
    'phase-researcher 1',
    'designer 1',
    'design-checker 1',
    'integration-checker',
  ])
    assert.deepEqual(lintText(await project.run(`brief ${line}`), names), [], line);
});

test('at the wrong moment each command says what to type instead, and changes nothing', async () => {
  const done = projectWith({ phases: [{ name: 'Dough', complete: true }] });
  const moments = [
    [
      emptyProject(),
      '/pan:new-project',
      ['map', 'research', 'design', 'audit', 'milestone'],
      ['discuss brief', 'research ask', 'milestone status', 'milestone start v2 --name A --goal B', 'retro'],
    ],
    [
      projectWith(),
      '/pan:plan-phase 1',
      ['audit', 'milestone', 'execute', 'verify'],
      ['milestone audit', 'milestone start v2 --name A --goal B', 'milestone mend A --goal B --gaps 1'],
    ],
    [await planned(), '/pan:exec-phase 1', ['design', 'research', 'audit'], ['research ask --phase 1']],
    [await built(), '/pan:exec-phase 1', ['design'], ['discuss brief 1']],
    [
      done,
      '/pan:milestone-audit',
      ['plan', 'execute', 'design', 'research', 'milestone'],
      ['discuss brief', 'discuss brief 1', 'research ask', 'milestone start v2 --name A --goal B'],
    ],
  ] as const;
  for (const [project, instead, stages, calls] of moments) {
    for (const stage of stages) {
      const { step, command } = await project.run(`next-action --stage ${stage}`);
      assert.deepEqual([stage, step, command], [stage, null, instead]);
    }
    for (const call of calls)
      assert.ok((await project.fail(call)).remedy.includes(instead), `${call}: ${instead}`);
  }
});

test('no brief for phase 50 of 54 is larger than that for phase 3', async () => {
  async function sizes(at: number) {
    const number = (index: number) => String(index + 1).padStart(2, '0');
    const phases = Array.from({ length: 54 }, (_, index) => ({
      name: `Loaf ${number(index)}`,
      number: number(index),
      complete: index < at - 1,
      plans: index < at ? 1 : 0,
    }));
    const project = projectWith({ phases });
    const decisions = phases
      .slice(0, at - 1)
      .flatMap((phase) => [1, 2, 3, 4, 5, 6, 7].map((n) => `- [Phase ${phase.number}]: Choice ${n}`));
    project.edit('state.md', /(### Decisions\n\n).*/, `$1${decisions.join('\n')}`);
    const briefs = [
      'planner',
      'plan-checker',
      'reviewer',
      'verifier',
      'phase-researcher',
      'designer',
      'design-checker',
    ]
      .map((agent) => `brief ${agent} ${at}`)
      .concat(`brief executor ${number(at - 1)}-01`, `discuss brief ${at}`);
    const texts = await Promise.all(briefs.map((line) => project.run(line)));
    assert.ok(texts.every((text) => text.includes('Choice 7')));
    return texts.map((text, index) => [briefs[index], text.length] as const);
  }
  const [early, late] = [await sizes(3), await sizes(50)];
  late.forEach(([line, size], index) =>
    assert.ok(size <= early[index][1], `${line}: ${size} > ${early[index][1]}`),
  );
});
