import { PanError, UsageError } from '../../../error';
import { readConfig } from '../../../planning/config';
import { requireDocument } from '../../../planning/document';
import type { PhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDir, requirePhase } from '../../../planning/phases';
import { isLean } from '../../../planning/plan-marks';
import { unrecordedQuickNumber } from '../../../planning/quick-tasks';
import { headCommit } from '../../../platform/git';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { integer, optional, phaseId, toggle, words } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';
import { recordReport } from '../../evidence/findings/record';
import { plansSha } from '../../evidence/findings/report';
import { commandOf, detectSuites } from '../../evidence/testing/detect';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { requireRequirement } from '../course/assign';
import { waitingPlans } from '../plan/order';
import { leadsFor } from './leads';
import { leanPlanErrors, type Survey, writeLeanPlans } from './lean-plans';
import { quickPlanText } from './plan-text';
import { sizePhase, sizeTask } from './size';

const fullPath = {
  full: toggle('Take the full path whatever the size'),
  quality: toggle('The same as --full'),
};
const flagGiven = ({ full, quality }: { full: boolean; quality: boolean }): string | undefined =>
  full ? '--full' : quality ? '--quality' : undefined;
const testCommand = ({ project, tree }: ReadContext): string | undefined =>
  commandOf(detectSuites(project, readConfig(tree)));

const phaseSize = defineVerb({
  name: 'size phase',
  summary: 'Say whether a phase is lean or needs a planner and a checker, and why',
  effect: 'read',
  args: { phase: phaseId('The phase') },
  flags: fullPath,
  examples: ['size phase 2'],
  run: ({ phase, ...flags }, context) =>
    sizePhase(context, requirePhase(context.tree, phase), flagGiven(flags)),
  raw: ({ path }) => path,
});

const taskSize = defineVerb({
  name: 'size task',
  summary: 'Say whether a quick task is lean or needs a planner, a checker and a verifier, and why',
  effect: 'read',
  tree: 'optional',
  args: { description: optional(words('What the task is')) },
  flags: { file: optional(projectPath('Read the description from this file instead')), ...fullPath },
  examples: ["size task 'Mend the typo in the footer'"],
  run({ description, file, ...flags }, { tree }) {
    const typed = description ?? (file && requireDocument(tree, file).source);
    if (!typed?.trim())
      throw new UsageError(
        'No task was described.',
        'Give its description, or --file with a file that holds it.',
      );
    return sizeTask(tree, typed, flagGiven(flags));
  },
  raw: ({ path }) => path,
});

/** The ledger gets a verdict under the engine's own name, so that nobody takes it for a model's. */
function recordPass(context: OutsideContext, id: PhaseId): boolean {
  if (context.dryRun) return false;
  const phase = requirePhase(context.tree, id);
  const verdict = JSON.stringify({
    contract: '1.0',
    phase: phase.padded,
    verdict: 'passed',
    outcome: 'pass',
    findings: [],
  });
  recordReport(context, {
    phase,
    text: `Plans ${plansSha(context.tree, phase)}\n\n\`\`\`pan-verdict\n${verdict}\n\`\`\`\n`,
    file: undefined,
    agent: 'size-plan-check',
  });
  return true;
}

function surveyFor(context: ReadContext, phase: Phase): Survey {
  const { tree, project } = context;
  const leads = phaseRequirementIds(tree, phase).map(
    (id) => [id, leadsFor(context, requireRequirement(tree, id).text)] as const,
  );
  return { head: headCommit(project), testCommand: testCommand(context), leads: new Map(leads) };
}

const phasePlan = defineVerb({
  name: 'size phase-plan',
  summary: "Write a lean phase's plans from its requirements, then check, submit and commit them",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['size phase-plan 2'],
  orchestrate({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    if (phase.complete)
      throw new PanError('phase_complete', `Phase ${phase.number} is complete.`, {
        remedy: 'Run /pan:progress to see what comes next.',
      });
    const { path, reasons } = sizePhase(context, phase);
    if (path === 'full') {
      throw new PanError('not_lean', `Phase ${phase.number} needs a planner. ${reasons.join(' ')}`, {
        remedy: `Run /pan:plan-phase ${phase.number}.`,
        data: { written: false, reasons },
      });
    }
    const survey = surveyFor(context, phase);
    const { plans } = context.transact((tree) => writeLeanPlans(tree, id, survey));
    return {
      written: true,
      plans,
      ...commitBookkeeping(context, `docs(${phase.padded}): plan the lean phase`, [
        phaseDir(context.tree, phase),
      ]),
    };
  },
  short: ({ plans }) => ({ plans: plans.map(({ id, objective }) => `${id}: ${objective}`) }),
});

const planCheck = defineVerb({
  name: 'size plan-check',
  summary: "Check a lean phase's plans without a model, and record a pass in the findings ledger",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['size plan-check 2'],
  alwaysGates: true,
  orchestrate({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    const foreign = waitingPlans(context.tree, phase).filter((plan) => !isLean(plan));
    const errors = [
      ...foreign.map(
        (plan) =>
          `Plan ${plan.id} is not the engine's own, so /pan:plan-phase ${phase.number} has to check it.`,
      ),
      ...leanPlanErrors(context.tree, phase),
    ];
    const recorded = errors.length === 0 && recordPass(context, id);
    if (recorded) commitBookkeeping(context, `docs(${phase.padded}): record the check of the lean plans`);
    return { ok: errors.length === 0, errors, plans: phase.plans.map((plan) => plan.id), recorded };
  },
  passes: ({ ok }) => ok,
  raw: ({ ok }) => (ok ? 'valid' : 'invalid'),
});

const quickPlan = defineVerb({
  name: 'size quick-plan',
  summary: "Write a lean quick task's plan from its description",
  effect: 'write',
  args: { description: words('What the task is') },
  flags: { out: projectPath('Where to write it'), num: optional(integer("The task's number", 1)) },
  examples: [
    "size quick-plan --out .planning/quick/3-footer/3-plan.md --num 3 'Mend the typo in the footer'",
  ],
  run({ description, out, num }, context) {
    const { tree } = context;
    const { path, reasons } = sizeTask(tree, description);
    if (path === 'full')
      throw new PanError('not_lean', `The task needs a planner. ${reasons.join(' ')}`, {
        remedy: 'Run /pan:quick with it.',
        data: { written: false, reasons },
      });
    if (tree.files.kind(out))
      throw new PanError('file_exists', `${out} is there already.`, {
        remedy: 'Name another file, or delete that one.',
      });
    tree.files.write(
      out,
      quickPlanText(num ?? unrecordedQuickNumber(tree), description, testCommand(context)),
    );
    return { written: true, path: out };
  },
  raw: ({ path }) => path,
});

export const verbs = [phaseSize, taskSize, phasePlan, planCheck, quickPlan];
