// Writes planning trees for tests and benchmarks: a bakery's, with as many phases as are asked for.

export interface PhaseSketch {
  name: string;
  /** By default its place in the list, counted from 1. */
  number?: string;
  plans?: number;
  /** How many of its plans have a summary. */
  done?: number;
  /** The status of its verification, if it has one. */
  verified?: string;
  /** Closed: every plan done, verified and ticked. */
  complete?: boolean;
  dependsOn?: string;
  /** A paragraph at the end of its roadmap section. */
  note?: string;
}

export interface TreeSketch {
  phases?: (string | PhaseSketch)[];
  config?: object;
  /** GSD's file names: ROADMAP.md, 01-01-PLAN.md. */
  upperCase?: boolean;
}

const pad = (number: string | number) => String(number).replace(/^\d+/, (digits) => digits.padStart(2, '0'));
const slug = (name: string) => name.toLowerCase().replace(/[^a-z\d]+/g, '-');
const box = (ticked: boolean) => (ticked ? '[x]' : '[ ]');

function filledIn(sketches: (string | PhaseSketch)[]) {
  let previous;
  return sketches.map((sketch, index) => {
    const given = typeof sketch === 'string' ? { name: sketch } : sketch;
    const { number = String(index + 1), complete = false, plans = complete ? 1 : 0 } = given;
    const phase = {
      done: complete ? plans : 0,
      verified: complete ? 'passed' : undefined,
      dependsOn: previous ? `Phase ${previous}` : 'Nothing',
      ...given,
      number,
      complete,
      plans,
      requirement: `BAKE-${pad(index + 1)}`,
      folder: `${pad(number)}-${slug(given.name)}`,
      planIds: Array.from({ length: plans }, (_, plan) => `${pad(number)}-${pad(plan + 1)}`),
    };
    previous = number;
    return phase;
  });
}

function roadmap(phases) {
  const section = (phase) =>
    [
      `### Phase ${phase.number}: ${phase.name}`,
      `**Goal:** The bakery can rely on ${phase.name.toLowerCase()}`,
      `**Depends on:** ${phase.dependsOn}`,
      `**Requirements:** ${phase.requirement}`,
      '**Success Criteria** (what must be TRUE):',
      `  1. A baker can use ${phase.name.toLowerCase()}`,
      `**Plans:** ${phase.plans ? `${phase.plans} plans` : 'TBD'}`,
      ...(phase.plans
        ? [
            '',
            'Plans:',
            ...phase.planIds.map((id, index) => `- ${box(index < phase.done)} ${id}: Part ${index + 1}`),
          ]
        : []),
      ...(phase.note ? ['', phase.note] : []),
    ].join('\n');
  const status = (phase) =>
    phase.complete ? 'Complete | 2027-01-15' : `${phase.done ? 'In progress' : 'Not started'} | -`;
  return `# Roadmap: Bakery

## Phases

${phases.map((phase) => `- ${box(phase.complete)} **Phase ${phase.number}: ${phase.name}** - for the shop`).join('\n')}

## Phase Details

${phases.map(section).join('\n\n')}

## Progress

| Phase | Plans Complete | Status | Completed |
|---|---|---|---|
${phases.map((phase) => `| ${phase.number}. ${phase.name} | ${phase.done}/${phase.plans} | ${status(phase)} |`).join('\n')}
`;
}

function requirements(phases) {
  return `# Requirements: Bakery

## v1 Requirements

${phases.map((phase) => `- ${box(phase.complete)} **${phase.requirement}**: A baker can use ${phase.name.toLowerCase()}`).join('\n')}

## Traceability

| Requirement | Phase | Status |
|---|---|---|
${phases.map((phase) => `| ${phase.requirement} | Phase ${phase.number} | ${phase.complete ? 'Complete' : 'Pending'} |`).join('\n')}
`;
}

function state(phases) {
  const current = phases.find((phase) => !phase.complete) ?? phases.at(-1);
  return `---
pan_state_version: 1.0
current_phase: ${current.number}
status: executing
---

# Project State

## Current Position

**Current Phase:** ${current.number}
**Current Phase Name:** ${current.name}
**Current Plan:** ${current.plans ? Math.min(current.done + 1, current.plans) : 'Not started'}
**Total Plans in Phase:** ${current.plans}
**Total Phases:** ${phases.length}
**Status:** In progress
**Last Activity:** 2027-01-15
**Last Activity Description:** Weighed the flour
**Progress:** [░░░░░░░░░░] 0%

## Performance Metrics

| Phase | Plans | Total | Avg/Plan |
|---|---|---|---|
| - | - | - | - |

## Accumulated Context

### Decisions

None yet.

### Pending Todos

None yet.

### Blockers/Concerns

None yet.

## Session Continuity

**Last session:** 2027-01-15T08:00:00Z
**Stopped At:** Closed the shop
**Resume File:** None
`;
}

const PROJECT = `# Bakery

## What This Is

Order taking for a small bakery.

## Core Value

No order is forgotten.

## Requirements

### Active

- [ ] Orders survive a power cut
`;

export function planText({
  phase = '01-dough',
  plan = '01',
  wave = 1,
  dependsOn = [],
  requirement = 'BAKE-01',
  file = 'src/dough.js',
  mustHaves = '',
  tasks = '',
} = {}) {
  return `---
phase: ${phase}
plan: ${plan}
type: execute
wave: ${wave}
depends_on: [${dependsOn.join(', ')}]
files_modified: [${file}]
autonomous: ${!tasks.includes('checkpoint:')}
requirements: [${requirement}]
must_haves:
  truths:
    - An order can be read back
${mustHaves}---

<objective>
Part ${Number(plan)}
</objective>

<tasks>
<task type="auto">
  <name>Task 1: Write it</name>
  <files>${file}</files>
  <action>Write the module and its test.</action>
  <verify>npm test</verify>
  <done>The test passes.</done>
</task>
${tasks}</tasks>
`;
}

export function summaryText({ phase = '01-dough', plan = '01', more = '' } = {}) {
  return `---
phase: ${phase}
plan: ${plan}
subsystem: orders
tags: [orders]
duration: 9min
completed: 2027-01-15
${more}---

# Plan ${plan} Summary

**Part ${Number(plan)} is in place**

## Self-Check: PASSED
`;
}

export function verificationText({ phase = '01-dough', status = 'passed', more = '' } = {}) {
  return `---
phase: ${phase}
verified: 2027-01-15T12:00:00Z
status: ${status}
score: 1/1 truths verified
${more}---

# Verification
`;
}

/** The tree as { path below .planning/: text }. */
export function treeFiles({
  phases: sketches = ['Dough', 'Oven', 'Boxes'],
  config = {},
  upperCase = false,
}: TreeSketch = {}) {
  const phases = filledIn(sketches);
  const named = (stem: string) => `${upperCase ? stem.toUpperCase() : stem}.md`;
  const files: Record<string, string> = {
    [named('project')]: PROJECT,
    [named('roadmap')]: roadmap(phases),
    [named('requirements')]: requirements(phases),
    [named('state')]: state(phases),
    'config.json': `${JSON.stringify({ model_profile: 'balanced', ...config }, null, 2)}\n`,
  };
  for (const { folder, number, name, planIds, done, verified, requirement } of phases) {
    planIds.forEach((id, index) => {
      const own = { phase: folder, plan: pad(index + 1) };
      const dependsOn = planIds.slice(Math.max(index - 1, 0), index);
      const file = `src/${slug(name)}.js`;
      files[`phases/${folder}/${id}-${named('plan')}`] = planText({
        ...own,
        wave: index + 1,
        dependsOn,
        requirement,
        file,
      });
      if (index < done) files[`phases/${folder}/${id}-${named('summary')}`] = summaryText(own);
    });
    if (verified)
      files[`phases/${folder}/${pad(number)}-${named('verification')}`] = verificationText({
        phase: folder,
        status: verified,
      });
  }
  return files;
}
