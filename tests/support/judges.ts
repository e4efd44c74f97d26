// Plays the judges: writes their reports into a project, and records them.
import { judgeStanding } from '../../src/features/evidence/findings/standing';
import { requirePhase } from '../../src/planning/phases';
import { type Project, projectWith } from './project';
import { type TreeSketch, verificationText } from './trees';

export const DOUGH = 'phases/01-dough';

export const CRASH = {
  class: 'defect',
  severity: 'high',
  where: 'src/dough.js:1',
  summary: 'An empty order crashes the mixer',
};
export const NAMING = {
  class: 'quality',
  severity: 'low',
  where: 'src/dough.js:1',
  summary: 'The name knead hides what the function returns',
};

/** Phase 1 is built and phase 2 planned. Git is left to the tests that need it. */
export function bakery(sketch: TreeSketch = {}) {
  const project = projectWith({
    phases: [
      { name: 'Dough', plans: 1, done: 1 },
      { name: 'Oven', plans: 1 },
      { name: 'Boxes', plans: 1 },
    ],
    ...sketch,
  });
  project.writeFile('src/dough.js', 'exports.knead = (order) => order.items.length;\n');
  return project;
}

let looks = 0;

/** Each has its own prose, as each real look would. */
export function reportText(findings: object[], more: object = {}) {
  const fails = findings.length > 0;
  const block = {
    contract: '1.0',
    verdict: fails ? 'NEEDS_FIXES' : 'PASS',
    outcome: fails ? 'fail' : 'pass',
    findings,
    ...more,
  };
  return `# Report\n\nLook ${++looks}.\n\n\`\`\`pan-verdict\n${JSON.stringify(block, null, 2)}\n\`\`\`\n`;
}

export function recordLine(kind = 'review', folder = DOUGH) {
  const number = /\d+/.exec(folder)[0];
  return `findings record --phase ${number} --file .planning/${folder}/${number}-${kind}.md`;
}

export function judge(
  project: Project,
  findings: object[],
  more: object = {},
  kind = 'review',
  folder = DOUGH,
) {
  project.write(`${folder}/${/\d+/.exec(folder)[0]}-${kind}.md`, reportText(findings, more));
  return project.run(recordLine(kind, folder));
}

export function verify(project: Project, status: string, more = '') {
  project.write(`${DOUGH}/01-verification.md`, `${verificationText({ status, more })}\nLook ${++looks}.\n`);
  return project.run(recordLine('verification'));
}

export function resolved(id: string) {
  return { resolutions: [{ id, status: 'resolved', evidence: 'An empty order is refused at line 1' }] };
}

export async function statuses(project: Project, flags = '') {
  const { findings } = await project.run(`findings list ${flags}`);
  return findings.map(({ status }) => status);
}

export function phaseOne(project: Project) {
  const tree = project.tree();
  return { tree, phase: requirePhase(tree, '1' as never) };
}

export function standingOf(project: Project, name: Parameters<typeof judgeStanding>[2]) {
  const { tree, phase } = phaseOne(project);
  return judgeStanding({ tree, project: { dir: project.dir, env: project.env } } as never, phase, name);
}
