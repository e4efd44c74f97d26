// Does on disk what each agent would, for tests of what the engine asks for next.
import { type Project, projectWith } from './project';
import { planText, verificationText } from './trees';

export const PHASE = 'phases/01-dough';

/** A git project whose first phase has no plans yet. */
export function unplanned(config = {}) {
  return projectWith({ phases: ['Dough', 'Oven'], config }).commitAll();
}

/** A plan that `plan submit` accepts. Each has a file of its own. */
export function writePlan(project: Project, plan: string, sketch = {}) {
  const text = planText({ plan, file: `src/part${plan}.js`, ...sketch });
  project.write(`${PHASE}/01-${plan}-plan.md`, `${text}\n## Review Focus\n\nNone — it is one line.\n`);
}

export function writeSummary(project: Project, plan: string, keys = '') {
  project.write(
    `${PHASE}/01-${plan}-summary.md`,
    `---\nsubsystem: dough\n${keys}---\n\n# Summary\n\n**Part ${plan} works**\n`,
  );
}

export async function execute(project: Project, plan: string) {
  project.writeFile(`src/part${plan}.js`, `module.exports = ${Number(plan)};\n`);
  await project.run(`commit "feat(01-${plan}): add it" --files src/part${plan}.js`);
  writeSummary(project, plan);
  return project.run(`plan close 01-${plan}`);
}

export const SERIOUS = {
  class: 'defect',
  severity: 'high',
  where: 'src/part01.js:1',
  summary: 'The dough never rises',
};

let reports = 0;

/** Writes and records a report. With no findings, it also resolves that judge's earlier ones. */
export async function judge(project: Project, kind: 'plan-check' | 'review', findings = []) {
  const agent = kind === 'review' ? 'pan-reviewer' : 'pan-plan-checker';
  const { findings: open } = await project.run(`findings list --phase 1 --agent ${agent} --status open`);
  const resolutions =
    findings.length > 0 ? [] : open.map(({ id }) => ({ id, status: 'resolved', evidence: 'Tried again' }));
  const block = {
    contract: '1.0',
    agent,
    phase: '1',
    outcome: findings.length > 0 ? 'fail' : 'pass',
    findings,
    resolutions,
  };
  project.write(
    `${PHASE}/01-${kind}.md`,
    `Look ${++reports}\n\n\`\`\`pan-verdict\n${JSON.stringify(block)}\n\`\`\`\n`,
  );
  await project.run(`findings record --phase 1 --file .planning/${PHASE}/01-${kind}.md`);
}

export async function verify(project: Project, status = 'passed', more = '') {
  project.write(`${PHASE}/01-verification.md`, `${verificationText({ status, more })}\nLook ${++reports}\n`);
  await project.run(`findings record --phase 1 --file .planning/${PHASE}/01-verification.md`);
}

/** A git project whose first phase has one plan, submitted and checked. */
export async function planned(sketch = {}, config = {}) {
  const project = unplanned(config);
  writePlan(project, '01', sketch);
  await project.run('plan submit 1');
  await judge(project, 'plan-check');
  return project;
}

/** The same, with that plan executed. */
export async function built(config = {}) {
  const project = await planned({}, config);
  await project.run('test run --phase 1 --baseline');
  await execute(project, '01');
  return project;
}
