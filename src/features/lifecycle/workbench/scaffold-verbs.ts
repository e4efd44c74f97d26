import { posix } from 'node:path';
import { PanError } from '../../../error';
import { planNumber } from '../../../planning/phase-folders';
import { padPhase } from '../../../planning/phase-id';
import {
  findPhase,
  type Phase,
  phaseDetails,
  phaseDir,
  phaseFilePath,
  requirePhase,
} from '../../../planning/phases';
import { findPlanIn, readPlan, requirePlan, summaryPathOf } from '../../../planning/plan';
import {
  contextSkeleton,
  planSkeleton,
  type Skeleton,
  skeletonText,
  type Subject,
  summarySkeleton,
  uatSkeleton,
  verificationSkeleton,
} from '../../../planning/skeletons';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { isRecord, parseTypedValue } from '../../../text/data';
import { slugify } from '../../../text/slug';
import { choice, integer, oneWord, optional, phaseId, text, withDefault } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { newPlanPath, nextPlanNumber } from '../plan/numbering';

const phaseFlags = { phase: phaseId('The phase'), name: optional(text("A name in place of the roadmap's")) };

function subjectOf(tree: Tree, phase: Phase, name = phase.name): Subject {
  return {
    phase: posix.basename(phaseDir(tree, phase)),
    title: `Phase ${phase.number}: ${name}`,
    name,
    date: today(),
  };
}

function phaseSkeleton(
  tree: Tree,
  phase: Phase,
  kind: 'context' | 'uat' | 'verification',
  name?: string,
): Skeleton {
  const make = { context: contextSkeleton, uat: uatSkeleton, verification: verificationSkeleton }[kind];
  return make(subjectOf(tree, phase, name), phaseDetails(tree, phase).successCriteria);
}

const scaffoldFile = (kind: 'context' | 'uat' | 'verification'): ReturnType<typeof defineVerb> =>
  defineVerb({
    name: `scaffold ${kind}`,
    summary: `Start a phase's ${kind} file, unless it has one`,
    effect: 'write',
    flags: phaseFlags,
    examples: [`scaffold ${kind} --phase 2`],
    run({ phase: id, name }, { tree }) {
      const phase = requirePhase(tree, id);
      const path = phaseFilePath(tree, phase, kind);
      if (tree.files.kind(path)) return { created: false, reason: 'already_exists', path };
      tree.files.write(path, skeletonText(phaseSkeleton(tree, phase, kind, name)));
      return { created: true, path };
    },
    raw: ({ created, path }) => (created ? path : 'exists'),
  });

const scaffoldFolder = defineVerb({
  name: 'scaffold phase-dir',
  summary: "Make a phase's folder, unless it has one",
  effect: 'write',
  flags: phaseFlags,
  examples: ['scaffold phase-dir --phase 2'],
  run({ phase: id, name }, { tree }) {
    const existing = findPhase(tree, id)?.folder;
    if (existing && !existing.archivedIn)
      return { created: false, reason: 'already_exists', directory: existing.path };
    const slug = slugify(name ?? requirePhase(tree, id).name);
    const directory = `${tree.path('phases')}/${[padPhase(id), slug].filter(Boolean).join('-')}`;
    tree.files.write(`${directory}/.gitkeep`, '');
    return { created: true, directory };
  },
  raw: ({ created, directory }) => (created ? directory : 'exists'),
});

const select = defineVerb({
  name: 'template select',
  summary: "Name the template for a plan's summary, and say how much detail the plan calls for",
  effect: 'read',
  args: { plan: projectPath("The plan's file") },
  examples: ['template select .planning/phases/02-loans/02-01-plan.md'],
  run({ plan: path }, { tree }) {
    const { tasks, filesModified, sections } = readPlan(tree, path);
    const [taskCount, fileCount] = [tasks.length, filesModified.length];
    const hasDecisions =
      tasks.some(({ type }) => type.endsWith('decision')) ||
      sections.some(({ title }) => /decisions/i.test(title));
    const isComplex = hasDecisions || taskCount > 5 || fileCount > 6;
    const type = isComplex ? 'complex' : taskCount <= 2 && fileCount <= 3 ? 'minimal' : 'standard';
    return { template: 'templates/summary.md', type, taskCount, fileCount, hasDecisions };
  },
  raw: ({ template }) => template,
});

/** Without `wanted`, a plan takes the next free number and a summary the first plan that has none. */
function planFile(
  tree: Tree,
  phase: Phase,
  kind: 'plan' | 'summary',
  wanted: string | undefined,
): { path: string; plan: string } {
  const padded = (reference: string): string => padPhase(planNumber(reference) ?? '1').toLowerCase();
  if (kind === 'summary') {
    const named =
      wanted === undefined
        ? phase.plans.find(({ summaryPath }) => !summaryPath)
        : findPlanIn(phase, phase.plans, wanted);
    const files = named ?? requirePlan(tree, `${phase.padded}-${padded(wanted ?? '1')}`).plan;
    return { path: summaryPathOf(files), plan: padded(files.id) };
  }
  const plan = wanted === undefined ? nextPlanNumber(phase) : padded(wanted);
  return { path: findPlanIn(phase, phase.plans, plan)?.path ?? newPlanPath(tree, phase, plan), plan };
}

const fill = defineVerb({
  name: 'template fill',
  summary: 'Write an empty plan, summary or verification with its frontmatter filled in',
  effect: 'write',
  args: { kind: choice('The kind of file', ['plan', 'summary', 'verification']) },
  flags: {
    ...phaseFlags,
    plan: optional(
      oneWord('text', "The plan's number (default: the next)", 'a number, such as 02', (word) =>
        /^(?:[\w.]+-)?\d{1,6}[a-z]?$/i.test(word) ? planNumber(word) : undefined,
      ),
    ),
    type: withDefault(choice("A plan's type", ['execute', 'tdd']), 'execute'),
    wave: withDefault(integer("A plan's wave"), 1),
    fields: optional(
      oneWord('text', 'Further frontmatter', 'a JSON object', (word) =>
        [parseTypedValue(word)].find((value) => isRecord(value)),
      ),
    ),
  },
  examples: ['template fill plan --phase 2 --plan 01 --wave 1'],
  run({ kind, phase: id, name, type, wave, fields, ...flags }, { tree }) {
    const phase = requirePhase(tree, id);
    const subject = subjectOf(tree, phase, name);
    const { path, plan } =
      kind === 'verification'
        ? { path: phaseFilePath(tree, phase, kind), plan: '' }
        : planFile(tree, phase, kind, flags.plan);
    if (tree.files.kind(path)) {
      throw new PanError('file_exists', `${path} is there already.`, {
        remedy: 'Edit that file, or remove it first.',
        data: { created: false, path },
      });
    }
    const skeleton = {
      plan: planSkeleton(subject, { plan, type, wave }),
      summary: summarySkeleton(subject, plan),
      verification: phaseSkeleton(tree, phase, 'verification', name),
    }[kind];
    tree.files.write(path, skeletonText(skeleton, fields));
    return { created: true, path, template: kind };
  },
  raw: ({ path }) => path,
});

export const verbs = [
  ...(['context', 'uat', 'verification'] as const).map(scaffoldFile),
  scaffoldFolder,
  select,
  fill,
];
