// Clones of one bakery with a bare remote between them, and the things that their owners do.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { allPhases, phaseDetails, phaseDir } from '../../src/planning/phases';
import { compareTexts } from '../../src/text/three-way';
import { emptyProject, projectWith, type Project } from './project';
import { scratchFolder } from './scratch';
import { planText, summaryText, type TreeSketch, verificationText } from './trees';

export async function sharedBakery(sketch: TreeSketch = {}, prepare?: (project: Project) => unknown) {
  const founder = projectWith(sketch);
  await prepare?.(founder);
  await founder.run('merge repair');
  founder.commitAll().git('branch', '-M', 'main');
  await founder.run('merge setup');
  const remote = scratchFolder('remote');
  founder.git('clone', '-q', '--bare', '--template=', '.', remote);
  return remote;
}

export async function cloneOf(remote: string, { driver = true } = {}) {
  const clone = emptyProject();
  clone.git('clone', '-q', '--template=', remote, '.');
  if (driver) await clone.run('merge setup');
  return clone;
}

/** The same remote and clones again, to try another order on. */
export function copyOf(remote: string, clones: Project[]) {
  const copy = scratchFolder('remote');
  cpSync(remote, copy, { recursive: true });
  return clones.map((original) => {
    const clone = emptyProject();
    cpSync(original.dir, clone.dir, { recursive: true });
    clone.git('remote', 'set-url', 'origin', copy);
    return clone;
  });
}

export const phaseNamed = (project: Project, name: string) =>
  allPhases(project.tree()).find((phase) => phase.name === name);
const requirementOf = (name: string) => `${name.toUpperCase()}-01`;

export async function addPhase(project: Project, name: string, verb = 'add') {
  await project.run(`phase ${verb} ${name} --goal "The bakery has ${name}"`);
  const { number } = phaseNamed(project, name);
  const id = requirementOf(name);
  project.edit('roadmap.md', new RegExp(`(has ${name}\n.*\n.*?)TBD`), `$1${id}`);
  project.edit(
    'requirements.md',
    '\n\n## Traceability',
    `\n- [ ] **${id}**: There is ${name}\n\n## Traceability`,
  );
  project.write(
    'requirements.md',
    `${project.read('requirements.md')}| ${id} | Phase ${number} | Pending |\n`,
  );
  project.commitAll(`Add ${name}`);
}

export async function planPhase(project: Project, name: string) {
  const phase = phaseNamed(project, name);
  const folder = phaseDir(project.tree(), phase);
  const [requirement] = phaseDetails(project.tree(), phase).requirements;
  const plan = planText({ phase: folder.split('/').at(-1), requirement, file: `src/${phase.slug}.js` });
  const text = `${plan.replace('Part 1', `${name}, as phase ${phase.number}`)}\n## Review Focus\n\nNone — it is one line.\n`;
  project.writeFile(`${folder}/${phase.padded}-01-plan.md`, text);
  await project.run(`plan submit ${phase.number}`);
}

export async function completePhase(project: Project, name: string) {
  const { folder, padded, number, slug } = phaseNamed(project, name);
  project.writeFile(`src/${slug}.js`, `exports.name = '${name}';\n`);
  const summary = summaryText({ phase: folder.name }).replace('9min', `${name.length}min ${name}`);
  project.writeFile(`${folder.path}/${padded}-01-summary.md`, summary);
  project.writeFile(`${folder.path}/${padded}-verification.md`, verificationText({ phase: folder.name }));
  project.commitAll(`feat(${padded}-01): ${name}`);
  await project.run(`plan close ${padded}-01`);
  await project.run(`findings record --phase ${number} --file ${folder.path}/${padded}-verification.md`);
  await project.run(`phase complete ${number}`);
}

export async function decide(project: Project, name: string, decision: string) {
  await project.run(`state add-decision --phase ${phaseNamed(project, name).number} --summary "${decision}"`);
  project.commitAll(decision);
}

export async function quickTask(project: Project, name: string) {
  const { next_num: number } = await project.run(`init quick ${name}`);
  project.write(`quick/${number}-${name}/${number}-summary.md`, `# Quick task ${number}: ${name}\n`);
  await project.run(`state quick-task --num ${number} --description ${name}`);
  project.commitAll(`Do ${name}`);
}

/** With git alone, so that nothing is repaired on the way. */
export function pullAndPush(project: Project, rebase: boolean) {
  project.git('pull', '-q', '--no-edit', rebase ? '--rebase' : '--no-rebase');
  project.git('push', '-q');
}

export async function assertHealthy(project: Project) {
  const { json } = await project.call('validate health');
  // Working on a later phase first draws this one in any tree, merged or not.
  const flaws = [...json.errors, ...json.warnings].filter(
    ({ message }) => !message.includes('comes before the current phase'),
  );
  assert.deepEqual(flaws, []);
  assert.equal((await project.run('merge repair')).repaired, false);
}

/** What the plan says, with each phase's name in place of its number, so that numberings can be compared. */
export function meaningOf(project: Project) {
  const tree = project.tree();
  const nameOf = (number: string) =>
    allPhases(tree).find(({ id }) => id === number.replace(/^0/, ''))?.name ?? `nothing (${number})`;
  const linesOf = (file: string, wanted: RegExp) =>
    project
      .read(file)
      .split(/\r?\n/)
      .filter((line) => wanted.test(line))
      .map((line) => line.replaceAll(/phase ([\d.]+)/gi, (_, number) => nameOf(number)));
  const tasks = tree.files.list('.planning/quick').map(({ name }) => {
    const [number, task] = name.split('-');
    assert.equal(project.read(`quick/${name}/${number}-summary.md`), `# Quick task ${number}: ${task}\n`);
    assert.match(project.read('state.md'), new RegExp(`^\\| ${number} \\| ${task} \\|.*/${name} \\|`, 'm'));
    return `task ${task}`;
  });
  const phases = allPhases(tree).flatMap((phase) => [
    `${phase.name} ${phase.complete ? 'complete' : 'open'}`,
    `${phase.name} after ${phaseDetails(tree, phase).dependsOn.map(nameOf).join()}`,
    ...phase.plans.flatMap(({ id, path, summaryPath }) => [
      `${phase.name} plan of ${nameOf(id.split('-')[0])} ${summaryPath ? 'done' : 'open'}`,
      ...linesOf(path.replace('.planning/', ''), /, as phase/),
    ]),
  ]);
  return [
    ...phases,
    ...tasks,
    ...linesOf('requirements.md', /^- |^\| \w+-\d/),
    ...linesOf('state.md', /^- |^\| Phase \d/),
  ].sort(compareTexts);
}

/** Every planning file, apart from the time of day and which of one day's activities is named as the last. */
export function filesOf(project: Project) {
  const files = Object.entries(project.snapshot());
  return Object.fromEntries(
    files.map(([path, text]) => [
      path,
      text.replaceAll(/T\d\d:[\d:.]+Z|(?<=Last Activity Description:).*/g, ''),
    ]),
  );
}
