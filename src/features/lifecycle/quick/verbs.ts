import { PanError } from '../../../error';
import { readConfig, setting } from '../../../planning/config';
import { newConfigText } from '../../../planning/config-new';
import { requireDocument } from '../../../planning/document';
import { readPlan } from '../../../planning/plan';
import {
  quickFilePath,
  type QuickRecord,
  type QuickTask,
  requireOpenQuickTask,
  unfinishedQuickTasks,
  writeQuickTask,
} from '../../../planning/quick-record';
import { nextQuickNumber } from '../../../planning/quick-tasks';
import { noTree, type Tree } from '../../../planning/tree';
import { readVerification } from '../../../planning/verification';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { choice, integer, optional, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { contentFingerprint } from '../../evidence/changes/fingerprint';
import { requireReport } from '../../evidence/findings/report';
import { structureProblems } from '../../evidence/plans/structure';
import { commandOf, detectSuites } from '../../evidence/testing/detect';
import { commitBookkeeping } from '../../repo/bookkeeping';
import type { Step } from '../next/move';
import { commitsSince } from '../plan/commits';
import { refuseProblems } from '../problems';
import { clearSpentNotes } from '../session/spent-notes';
import { quickPlanText } from '../sizing/plan-text';
import { sizeTask } from '../sizing/size';
import { gatherQuickEvidence, runTests, startingPointOf } from './evidence';
import { closeQuickTask } from './finish';
import { agentStep, nextQuickStep, targetOf } from './steps';

const taskNumber = integer("The task's number", 1);
const UNSTARTED = {
  base: undefined,
  dirty: [],
  failing: [],
  fault: undefined,
  drafts: 0,
  check: undefined,
  verified: undefined,
  fingerprint: undefined,
};
/** The description may be a paragraph, and the folder's name only has to be recognized. */
const WORDS_IN_FOLDER = 6;

function standing(context: ReadContext, task: QuickTask): { number: number; path: string; step: Step } {
  return { number: task.number, path: task.path, step: nextQuickStep(context, task) };
}

/** `quick start` may have made them, and no other step would commit them. */
function settingsWithoutProject(tree: Tree): string[] {
  const { path, source } = readConfig(tree);
  return source === undefined || tree.has('project') ? [] : [path];
}

const begin = defineVerb({
  name: 'quick start',
  summary: 'Size a quick task, note how the tests stand, and give its first step',
  effect: 'write',
  tree: 'created',
  args: { description: words('What is to be done') },
  flags: {
    full: toggle('Have it planned, checked and verified whatever its size'),
    create: toggle('Make .planning/ with its settings if there is none; a quick task needs no project'),
  },
  examples: ["quick start 'Mend the typo in the footer'"],
  async orchestrate({ description, full, create }, context) {
    const { exists: hasTree, root } = context.tree;
    // A track that is not there is far more often mistyped than new.
    if (!hasTree && !(create && root.source === 'default')) throw noTree(root);
    const { path, reasons } = sizeTask(context.tree, description, full ? '--full' : undefined);
    const same = unfinishedQuickTasks(context.tree).find((task) => task.description === description);
    if (same && (same.path === 'full' || !full))
      return { ...standing(context, same), reasons: ['It was started earlier.'] };
    const point = same ?? (context.dryRun ? {} : startingPointOf(context, await runTests(context)));
    const command = commandOf(detectSuites(context.project, readConfig(context.tree)));
    const task = context.transact((tree) => {
      if (!hasTree) tree.files.write(readConfig(tree).path, newConfigText(context.env));
      const number = nextQuickNumber(tree);
      const slug = slugify(description).split('-').slice(0, WORDS_IN_FOLDER).join('-') || 'task';
      const made = {
        ...UNSTARTED,
        number,
        folder: `${tree.path('quick')}/${number}-${slug}`,
        ...point,
        description,
        path,
      };
      writeQuickTask(tree, made);
      if (path === 'lean')
        tree.files.write(quickFilePath(tree, made, 'plan'), quickPlanText(number, description, command));
      return made;
    });
    return { ...standing(context, task), reasons };
  },
});

const next = defineVerb({
  name: 'quick next',
  summary: 'Give the next step of a quick task that is under way',
  effect: 'read',
  args: { number: optional(integer("The task's number (default: the latest that is unfinished)", 1)) },
  examples: ['quick next 3'],
  run: ({ number }, context) => standing(context, requireOpenQuickTask(context.tree, number)),
});

const HANDED_IN = {
  plan({ tree }: ReadContext, task: QuickTask, path: string): Partial<QuickRecord> {
    refuseProblems('plans_invalid', `${path} is not ready.`, structureProblems(readPlan(tree, path)).errors);
    return { drafts: task.drafts + 1 };
  },
  'plan-check': ({ tree }: ReadContext, _: QuickTask, path: string): Partial<QuickRecord> => ({
    check: requireReport(path, requireDocument(tree, path).source, 'pan-plan-checker').outcome,
  }),
  verification: (context: ReadContext, _: QuickTask, path: string): Partial<QuickRecord> => {
    const { outcome, verification } = requireReport(
      path,
      requireDocument(context.tree, path).source,
      'pan-verifier',
    );
    return {
      verified: outcome === 'fail' ? 'gaps_found' : verification?.status,
      fingerprint: contentFingerprint(context),
    };
  },
};

const submit = defineVerb({
  name: 'quick submit',
  summary: "Check and record a quick task's plan, plan check or verification",
  effect: 'write',
  args: { number: taskNumber, kind: choice('What was written', ['plan', 'plan-check', 'verification']) },
  examples: ['quick submit 3 plan'],
  orchestrate({ number, kind }, context) {
    const task = requireOpenQuickTask(context.tree, number);
    const learnt = HANDED_IN[kind](context, task, quickFilePath(context.tree, task, kind));
    context.transact((tree) => writeQuickTask(tree, { ...task, ...learnt }));
    return { recorded: true, number, kind };
  },
});

const finish = defineVerb({
  name: 'quick finish',
  summary: 'Run the tests and read the change; if all is well, record the quick task and commit its papers',
  effect: 'write',
  args: { number: taskNumber },
  flags: {
    summary: text('What now works, in one line'),
    dropsTests: optional(text('Why tests were removed or weakened, if that was meant')),
  },
  examples: ["quick finish 3 --summary 'The footer says Imprint'"],
  async orchestrate({ number, summary, dropsTests }, context) {
    const task = requireOpenQuickTask(context.tree, number);
    const refuse = (problems: readonly string[], output?: string): never => {
      throw new PanError('quick_task_not_done', `Quick task ${number} is not done.`, {
        remedy: 'Mend each problem, commit, and run this again.',
        data: { problems, output },
      });
    };
    const whenNothing = `Nothing is committed for the task. If nothing needs to change, run "quick drop ${number}".`;
    const evidence = await gatherQuickEvidence(context, task, dropsTests !== undefined, whenNothing);
    if (evidence.problems.length > 0) refuse(evidence.problems, evidence.excerpt);

    const needsVerifier = task.path === 'full' && setting(context.tree, 'workflow.verifier');
    // Without git nothing shows whether gaps were worked on, so the verifier looks again.
    const isVerified = task.fingerprint
      ? task.fingerprint === contentFingerprint(context)
      : task.verified !== 'gaps_found';
    if (needsVerifier && !(isVerified && task.verified && task.verified !== 'pending'))
      return { finished: false, number, step: agentStep(context, task, 'verify', 'verifier', 'Verify') };
    const report = needsVerifier
      ? readVerification(context.tree, quickFilePath(context.tree, task, 'verification'))
      : undefined;
    if (report && task.verified === 'gaps_found')
      refuse([
        `The verifier found gaps: see ${report.path}.`,
        ...report.gaps.map(({ truth, reason }) => `Not so: ${truth}${reason ? `. ${reason}` : ''}`),
      ]);

    const commits = commitsSince(context, task.base);
    const status = context.transact((tree) =>
      closeQuickTask(tree, requireOpenQuickTask(tree, number), { summary, dropsTests, commits, evidence }),
    );
    return {
      finished: true,
      number,
      status,
      tests: evidence.tests,
      not_checked: [
        ...evidence.notChecked,
        ...(report?.humanChecks ?? []).map(({ test }) => `For a person to try: ${test}`),
      ],
      ...commitBookkeeping(context, `docs(${targetOf(task)}): record the quick task`, [
        task.folder,
        ...settingsWithoutProject(context.tree),
      ]),
    };
  },
});

const drop = defineVerb({
  name: 'quick drop',
  summary: 'Give up an unfinished quick task and delete its papers; its commits stay',
  effect: 'destructive',
  args: { number: taskNumber },
  examples: ['quick drop 3'],
  run({ number }, { tree }) {
    const { folder, description } = requireOpenQuickTask(tree, number);
    tree.files.remove(folder);
    clearSpentNotes(tree);
    return { dropped: true, number, description };
  },
});

export const verbs = [begin, next, submit, finish, drop];
