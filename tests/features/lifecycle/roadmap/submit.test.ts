import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectOf } from '../../../support/project';

const section = (number: number, requirements: string, dependsOn = 'Nothing') =>
  `### Phase ${number}: Step | ${number}\n**Goal:** Bread\n**Depends on:** ${dependsOn}\n**Requirements:** ${requirements}\n**Success Criteria**:\n  1. It rises\n\n`;

const drafted = (sections: string) =>
  projectOf({
    'project.md': '# Bakery\n\n## Core Value\n\nFresh bread.\n',
    'requirements.md':
      '## v1\n\n- [ ] **BAKE-01**: Mix\n- [ ] **BAKE-02**: Bake\n\n## v2\n\n- **SELL-01**: Deliver\n',
    'roadmap.md': `# Roadmap\n\n- [ ] **Phase 1: Step | 1** - first\n\n${sections}`,
  });

test('submitting a roadmap adds what follows from it, and a second time adds nothing', async () => {
  const project = drafted(section(1, 'BAKE-01') + section(2, 'BAKE-02', 'Phase 1'));

  await project.run('roadmap submit');
  const once = project.snapshot();
  await project.run('roadmap submit');

  assert.match(
    project.read('roadmap.md'),
    /- first\n- \[ \] \*\*Phase 2: Step \| 2\*\*\n[^]*\| 2\. Step \\\| 2 \| 0\/TBD \| Not started \| - \|/,
  );
  assert.match(
    project.read('requirements.md'),
    /## Traceability[^]*\| BAKE-01 \| Phase 1 \| Pending \|\n\| BAKE-02 \| Phase 2 \| Pending \|/,
  );
  assert.match(
    project.read('state.md'),
    /Core value:\*\* Fresh bread\.[^]*Current Phase:\*\* 1\n[^]*Total Phases:\*\* 2\n\*\*Status:\*\* Ready to plan/,
  );
  assert.deepEqual(project.snapshot(), once);
});

test('a changed roadmap brings its tables along', async () => {
  const project = drafted(section(1, 'BAKE-01') + section(2, 'BAKE-02'));
  await project.run('roadmap submit');
  project.edit(
    'roadmap.md',
    /Requirements:\*\* BAKE-01([^]*)### Phase 2[^]*(?=## Progress)/,
    'Requirements:** BAKE-01, BAKE-02$1',
  );
  project.edit('roadmap.md', /- \[ \] \*\*Phase 2.*\n/, '');
  project.edit('roadmap.md', '### Phase 1: Step | 1', '### Phase 1: Everything');

  await project.run('roadmap submit');

  assert.match(project.read('requirements.md'), /\| BAKE-02 \| Phase 1 \|/);
  assert.deepEqual(project.read('roadmap.md').match(/^\| \d.*/gm), [
    '| 1. Everything | 0/TBD | Not started | - |',
  ]);
});

test('a roadmap that is no plan for the requirements is refused, with every problem', async () => {
  const project = drafted(
    `${section(1, 'BAKE-01, SELL-01, OVEN-09', 'Phase 2')}${section(2, 'BAKE-01')}### Phase 3: Bare\n`,
  );

  assert.deepEqual((await project.fail('roadmap submit')).problems, [
    'Phase 1 depends on phase 2, which does not come before it.',
    'Phase 1 names OVEN-09, which .planning/requirements.md does not define.',
    'Phase 1 names SELL-01, which is deferred.',
    'Phase 3 has no "**Goal:**" line.',
    'Phase 3 has no list under "**Success Criteria**".',
    'BAKE-02 is in no phase. Add it to the Requirements of the phase that delivers it.',
    'BAKE-01 is in phases 1 and 2. Give it to the one that finishes it.',
  ]);
});
