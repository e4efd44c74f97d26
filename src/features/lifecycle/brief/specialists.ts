// The briefs of the hardener, the meta-reviewer and the debugger.
import { PanError, UsageError } from '../../../error';
import { readSessions, requireSession } from '../../../planning/debug-session';
import { parsePhaseId } from '../../../planning/phase-id';
import { donePlanCount, type Phase, requirePhase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { openGapOf } from '../../../planning/uat-edit';
import type { ReadContext } from '../../../verb/context';
import { caseLine, similarCases } from '../../evidence/debug/similar';
import { isOpen, phaseFindings } from '../../evidence/findings/ledger';
import { type Reporter, reportPath } from '../../evidence/findings/report';
import { DEEP_JUDGES } from '../../evidence/review/deep-sources';
import { requireTest } from '../../evidence/uat/session';
import { engineCall } from '../next/move';
import {
  changesPart,
  decisionParts,
  deliveredLines,
  findingsPart,
  goalParts,
  projectPart,
  reportParts,
  targetPhase,
} from './background';
import { type Brief, type Briefing, contentPart, filePart, listPart, type Part } from './parts';

const SIMILAR_CASES = 3;

/** What a judge of the phase's code needs, around the parts that are its own. */
function judgeParts(context: ReadContext, phase: Phase, judge: Reporter, own: readonly Part[]): Part[] {
  const { tree } = context;
  return [
    ...goalParts(tree, phase),
    projectPart(tree, 'What This Is', 'Context', 'Constraints'),
    ...decisionParts(tree, phase),
    changesPart(context, phase),
    ...own,
    ...reportParts(context, phase, judge),
  ];
}

const hardener: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const standards = filePart(tree, 'The standards that the project has chosen', tree.path('standards.md'));
  return {
    title: `Security review of phase ${phase.number}: ${phase.name}`,
    parts: judgeParts(context, phase, 'pan-hardener', [standards]),
  };
};

const metaReviewer: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const open = phaseFindings(tree, phase).findings.filter(isOpen);
  const others = [DEEP_JUDGES.reviewer, DEEP_JUDGES.hardener, DEEP_JUDGES.cross].flatMap((judge) => [
    findingsPart(
      `Open findings of ${judge}`,
      phase,
      open.filter(({ agent }) => agent === judge),
    ),
    filePart(tree, `The report of ${judge}`, reportPath(tree, phase, judge)),
  ]);
  return {
    title: `Reviewing the reviews of phase ${phase.number}: ${phase.name}`,
    parts: judgeParts(context, phase, 'pan-meta-reviewer', others),
  };
};

function earlierCases(tree: Tree, symptom: string, ownPath?: string): Part {
  const others = readSessions(tree).filter(({ path }) => path !== ownPath);
  return listPart(
    'Earlier bugs that looked like it: leads to test, not answers',
    similarCases(others, symptom, SIMILAR_CASES).map(caseLine),
    'search the resolved debug sessions',
  );
}

function debugging({ tree }: ReadContext, slug: string): Brief {
  const session = requireSession(tree, slug);
  return {
    title: `Debug session ${session.slug}`,
    parts: [
      filePart(tree, 'The session so far', session.path),
      earlierCases(tree, `${session.trigger} ${session.symptoms}`, session.path),
      projectPart(tree, 'What This Is', 'Constraints'),
      contentPart('Keeping the session', 'reference', 'debug-session'),
    ],
  };
}

function diagnosing(context: ReadContext, phase: Phase, number: number): Brief {
  const { tree } = context;
  const { uat, test } = requireTest(tree, phase, number);
  const gap = openGapOf(uat, test);
  if (!gap) {
    throw new PanError('gap_not_found', `Test ${number} of ${uat.path} has no open gap to diagnose.`, {
      remedy: `Run "pan-tools uat status ${phase.number} --raw" to see the gaps.`,
    });
  }
  const closing = engineCall(
    context,
    `uat diagnose ${phase.number} --test ${number} --root-cause "<file:line, and how it leads to the symptom>" --missing "<a change>" "<the test that would catch it>"`,
  );
  return {
    title: `Diagnosing test ${number} of phase ${phase.number}: ${phase.name}`,
    parts: [
      {
        title: 'Your task',
        text: `Find the cause, and mend nothing: a planner will plan that from what you find. Other debuggers may be at work in this checkout, so make your experiments in a temporary copy. There is no session file. When you are sure, run \`${closing}\`.`,
      },
      listPart('What the user tried', [
        `Test: ${test.name}`,
        `Expected: ${gap.truth}`,
        gap.reason ?? 'They said no more.',
      ]),
      earlierCases(tree, `${test.name} ${gap.reason ?? ''}`),
      ...goalParts(tree, phase),
      changesPart(context, phase),
      listPart('What was built', deliveredLines(tree, phase.plans), "read the phase's summaries"),
    ],
  };
}

/** The target is a session's slug, or a phase and one of its acceptance tests: 2/3. */
const debuggerBrief: Briefing = (context, target) => {
  if (!target) {
    throw new UsageError(
      'The debugger works on a session, or on a failed acceptance test.',
      'Name it: pan-tools brief debugger SLUG, or pan-tools brief debugger PHASE/TEST',
    );
  }
  const [, number = '', test] = /^([^/]+)\/(\d+)$/.exec(target) ?? [];
  const id = parsePhaseId(number);
  return id ? diagnosing(context, requirePhase(context.tree, id), Number(test)) : debugging(context, target);
};

const counterfactual: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Phase ${phase.number} as it stands: ${phase.name}`,
    parts: [
      ...goalParts(tree, phase),
      projectPart(tree, 'What This Is', 'Constraints'),
      ...decisionParts(tree, phase),
      listPart(
        'Its plans',
        phase.plans.map(({ path }) => `- ${path}`),
      ),
      listPart('What was built', deliveredLines(tree, phase.plans), "read the phase's summaries"),
      ...(donePlanCount(phase) > 0 ? [changesPart(context, phase)] : []),
    ],
  };
};

/** The briefs of the agents that only some commands start, by the agent's name without "pan-". */
export const SPECIALISTS: Readonly<Record<string, Briefing>> = {
  hardener,
  'meta-reviewer': metaReviewer,
  debugger: debuggerBrief,
  counterfactual,
};
