import assert from 'node:assert/strict';
import { test } from 'node:test';
import { currentMilestone } from '../../src/planning/current-milestone';
import { projectOf } from '../support/project';
import { GROUPED, roadmapOf } from '../support/roadmaps';

const listed = (...bullets) => `## Milestones\n\n${bullets.map((bullet) => `- ${bullet}\n`).join('')}`;
const label = ({ version, name, status }) => [version, name, status].filter(Boolean).join(' / ');

function resolved(roadmap, state?) {
  const found = currentMilestone(
    projectOf({ 'roadmap.md': roadmap, ...(state && { 'state.md': state }) }).tree(),
  );
  return found && `${label(found)} / ${found.basis}`;
}

test('a milestone is read from each kind of line that names one', () => {
  for (const [text, expected] of [
    [listed('✅ **v1.0 Counter** — Phases 1-4'), 'v1.0 / Counter / shipped'],
    [listed('🔄 **v1.1 Orders** — Phases 5-6'), 'v1.1 / Orders / current'],
    [listed('📋 **v2.0 Vans**'), 'v2.0 / Vans / planned'],
    [listed('v1.0 Counter -- Phases 1-4 (shipped 2027-01-15)'), 'v1.0 / Counter / shipped'],
    [listed('[x] **v1.0** — Counter'), 'v1.0 / Counter / shipped'],
    [listed('[v1.0 Counter](milestones/v1.0-roadmap.md) — SHIPPED'), 'v1.0 / Counter / shipped'],
    [listed('🚧 **2027.03 Easter**'), '2027.03 / Easter / current'],
    ['<summary>v1.0 Counter (Phases 1-4) — SHIPPED</summary>', 'v1.0 / Counter / shipped'],
    ['<summary>✅ v1.0 through v3.0 (Phases 1-9)</summary>', 'v3.0 / shipped'],
    ['### v1.1 Orders (In Progress)', 'v1.1 / Orders / current'],
    ['### v1.1.2 Orders (current, phases 6–10)', 'v1.1.2 / Orders / current'],
    ['## Current Milestone: v1.1 Orders', 'v1.1 / Orders / current'],
    ['## Milestone 2.0: Vans', '2.0 / Vans'],
    ['# Roadmap: Bakery v2.0 Vans', 'v2.0 / Vans'],
    ['**Milestone:** v1.1 Orders', 'v1.1 / Orders'],
  ])
    assert.deepEqual(roadmapOf(text).milestones.map(label), [expected], text);
});

test('a word in a description is no status', () => {
  for (const [bullet, expected] of [
    ['📋 **v2.0 Vans** — Phases 5-6: routes, complete rewrite of the rota', 'planned'],
    ['**v2.0 Vans** — routes; closed days, current accounts, released stock', undefined],
    ['**v2.0 Vans** — complete delivery rota (in progress)', 'current'],
    ['🚧 **v2.0 Vans** — Phases 5-6 (phase 5 ✅, done 2027-03-01)', 'current'],
    ['**v2.0 Vans** — Phase 5 ✅', undefined],
    [`**v2.0 Vans** — ${'routes and rotas, '.repeat(30)}(shipped 2027-03-01)`, 'shipped'],
  ])
    assert.equal(roadmapOf(listed(bullet)).milestones[0].status, expected, bullet);
});

test('a version in prose, in a fence or in a phase is never a milestone', () => {
  const text =
    '# Roadmap\n\nWe run on v4.2 now.\n\n```\n## v3.0 Sample\n```\n\n### Phase 1: Move to v2.0\n- v2.0 has Phases 1-2\n';
  assert.equal(resolved(text), undefined);
});

test('each phase belongs to the milestone that it stands under or that claims it', () => {
  assert.deepEqual(
    roadmapOf(GROUPED).phases.map(({ id, milestone }) => `${id} ${milestone.version}`),
    ['3 v1.1', '4 v1.1', '5 v2.0', '1 v1.0', '2 v1.0'],
  );
});

test('a marker outranks position, then the first unshipped one, then the last shipped', () => {
  assert.equal(resolved(GROUPED), 'v1.1 / Orders / current / marked-current');
  assert.equal(
    resolved(listed('v3.0 Cafe', 'v2.0 Vans', '✅ v1.0 Counter')),
    'v2.0 / Vans / first-unshipped',
  );
  assert.equal(resolved(listed('✅ v2.0 Vans', '✅ v1.0 Counter')), 'v2.0 / Vans / shipped / last-shipped');
});

test('where versions restarted lower, the dates say which shipped last', () => {
  const milestones = ['v5.0 Old (shipped 2026-05-01)', 'v0.1 Fresh start (shipped 2027-01-01)'];
  for (const order of [milestones, milestones.toReversed()])
    assert.equal(resolved(listed(...order)), 'v0.1 / Fresh start / shipped / last-shipped');
});

test('the status may be in the list alone, and the current milestone may be collapsed', () => {
  assert.match(
    resolved(`${listed('v1.0 Counter', '🚧 v1.1 Orders')}\n## v1.0 Counter\n\n## v1.1 Orders\n`),
    /^v1.1 /,
  );
  assert.match(
    resolved(
      '<details>\n<summary>v1.0 Counter</summary>\n</details>\n<details>\n<summary>v1.1 Orders — ACTIVE</summary>\n</details>',
    ),
    /^v1.1 /,
  );
});

test('the state file is asked only when the roadmap names no milestone, and its placeholder is no answer', () => {
  const state = (version, name) => `---\nmilestone: ${version}\nmilestone_name: ${name}\n---\n`;
  assert.match(resolved(GROUPED, state('v9.0', 'Other')), /^v1.1 /);
  assert.equal(resolved('# Roadmap\n', state('v9.0', 'Other')), 'v9.0 / Other / state');
  assert.equal(resolved('# Roadmap\n', state('v9.0', 'milestone')), 'v9.0 / state');
  assert.equal(resolved('# Roadmap\n', state('v1.0', 'milestone')), undefined);
});
