// The verbs that close the optional steps before planning: discussion, research, design and the codebase map.
import { UsageError } from '../../../error';
import { setting } from '../../../planning/config';
import { readDocument } from '../../../planning/document';
import { markOutdated } from '../../../planning/outdated';
import { phaseFilePath, requirePhase } from '../../../planning/phases';
import { proseLines } from '../../../text/markdown';
import { choice, many, optional, phaseId, text, toggle } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { contentFingerprint } from '../../evidence/changes/fingerprint';
import { commitBookkeeping } from '../../repo/bookkeeping';
import { discussion } from '../brief/discussion';
import { renderBrief } from '../brief/parts';
import { waitingPlans } from '../plan/order';
import { refuseProblems } from '../problems';
import { designProblems, markSubmitted } from './design';
import { AREA_NAMES, mapPaths, mapProblems, markMapped } from './map';
import { phaseToPrepare, wrongMoment } from './moment';
import {
  askResearch,
  isResearchDue,
  markAnswered,
  MAX_QUESTIONS,
  researchFiles,
  researchProblems,
} from './research';
import { testMapPath, unmappedRequirements } from './test-map';

const discussBrief = defineVerb({
  name: 'discuss brief',
  summary: 'Print what is needed to talk a phase over with the user before it is built',
  effect: 'read',
  args: { phase: optional(phaseId('The phase; by default the current one')) },
  flags: { readOnly: toggle('Leave out the form in which the outcome is written down') },
  examples: ['discuss brief 2'],
  printsText: true,
  run({ phase: id, readOnly }, context) {
    const phase = phaseToPrepare(context, id);
    return { phase: phase.number, content: renderBrief(discussion(context, phase, !readOnly)).text };
  },
  raw: ({ content }) => content,
});

const discussSubmit = defineVerb({
  name: 'discuss submit',
  summary:
    "Commit the user's wishes for a phase, and mark the plans that were written without them as outdated",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['discuss submit 2'],
  orchestrate({ phase: id }, context) {
    const phase = phaseToPrepare(context, id);
    const path = phaseFilePath(context.tree, phase, 'context');
    const document = readDocument(context.tree, path);
    const isEmpty = !document || proseLines(document).every((line) => line.text.startsWith('#'));
    refuseProblems('context_invalid', `${path} is not ready.`, isEmpty ? ['It is missing or empty.'] : []);
    const outdated = context.transact((tree) => {
      const waiting = waitingPlans(tree, requirePhase(tree, id));
      for (const plan of waiting)
        markOutdated(tree, plan, "the user's wishes for the phase were written down");
      return waiting.map((plan) => plan.id);
    });
    return {
      submitted: true,
      path,
      outdated_plans: outdated,
      ...commitBookkeeping(context, `docs(${phase.padded}): record the user's wishes`, [path]),
    };
  },
});

const researchAsk = defineVerb({
  name: 'research ask',
  summary: 'Ask for research on a phase or on the project; next-action then starts the researcher',
  effect: 'write',
  flags: {
    phase: optional(phaseId('The phase; by default the current one')),
    project: toggle('Research the project or its next milestone, instead of a phase'),
    questions: optional(many(text('At most five; without any, the researcher finds what blocks the work'))),
    market: toggle('With --project, also ask which products of the kind exist'),
  },
  examples: [
    'research ask --phase 2',
    "research ask --project --questions 'Which barcode formats do shops use?'",
  ],
  run({ phase: id, project, questions = [], market }, context) {
    if (project ? id : market)
      throw new UsageError('--market goes with --project, and --phase does not.', 'Leave one of them out.');
    if (questions.length > MAX_QUESTIONS)
      throw new UsageError(
        `There are ${questions.length} questions.`,
        `Ask at most ${MAX_QUESTIONS}: those that block the work.`,
      );
    const phase = project ? undefined : phaseToPrepare(context, id);
    if (phase && phase.plans.length > 0)
      throw wrongMoment(
        context,
        'phase_is_planned',
        `Phase ${phase.number} is planned already, so research would come too late.`,
        phase.id,
      );
    return {
      asked: true,
      phase: phase?.number ?? null,
      path: askResearch(context.tree, phase, questions, market),
    };
  },
});

const researchSubmit = defineVerb({
  name: 'research submit',
  summary: 'Check that research answers its questions with sources, mark it answered, and commit it',
  effect: 'write',
  args: { phase: optional(phaseId("The phase; without one, the project's research")) },
  examples: ['research submit 2', 'research submit'],
  orchestrate({ phase: id }, context) {
    const phase = id && requirePhase(context.tree, id);
    const paths = context.transact((tree) => {
      const { questions, answers } = researchFiles(tree, phase);
      // A phase may be here only to have its tests mapped.
      const isAsked = !phase || isResearchDue(tree, phase) || !setting(tree, 'workflow.nyquist_validation');
      const unmapped = (phase ? unmappedRequirements(tree, phase) : []).map(
        (requirement) => `${requirement} has no row with a command in ${phase && testMapPath(tree, phase)}.`,
      );
      refuseProblems('research_invalid', 'The research is not ready.', [
        ...(isAsked ? researchProblems(tree, phase) : []),
        ...unmapped,
      ]);
      if (isAsked) markAnswered(tree, phase);
      const written = new Set([questions, answers, ...(phase ? [testMapPath(tree, phase)] : [])]);
      return [...written].filter((path) => tree.files.kind(path));
    });
    const subject = phase ? `docs(${phase.padded}): research the phase` : 'docs: research the project';
    return { submitted: true, paths, ...commitBookkeeping(context, subject, paths) };
  },
});

const designSubmit = defineVerb({
  name: 'design submit',
  summary: "Check the form of a phase's design, hand it to its checker, and commit it",
  effect: 'write',
  args: { phase: phaseId('The phase') },
  examples: ['design submit 2'],
  orchestrate({ phase: id }, context) {
    const phase = requirePhase(context.tree, id);
    context.transact((tree) => {
      refuseProblems(
        'design_invalid',
        `The design of phase ${phase.number} is not ready.`,
        designProblems(tree, phase),
      );
      markSubmitted(tree, phase);
    });
    const path = phaseFilePath(context.tree, phase, 'design');
    return {
      submitted: true,
      path,
      ...commitBookkeeping(context, `docs(${phase.padded}): design the phase`, [path]),
    };
  },
});

const mapSubmit = defineVerb({
  name: 'map submit',
  summary: 'Check that the codebase map is whole and names real files, tie it to the code, and commit it',
  effect: 'write',
  args: { area: optional(choice('The area that was mapped; by default all', AREA_NAMES)) },
  examples: ['map submit', 'map submit arch'],
  orchestrate({ area }, context) {
    const [areas, code] = [area ? [area] : AREA_NAMES, contentFingerprint(context)];
    context.transact((tree) => {
      refuseProblems('map_invalid', 'The map is not ready.', mapProblems(tree, areas));
      markMapped(tree, areas, code);
    });
    const paths = mapPaths(context.tree, areas);
    return {
      submitted: true,
      paths,
      ...commitBookkeeping(context, `docs: map the codebase${area ? ` (${area})` : ''}`, paths),
    };
  },
});

export const verbs = [discussBrief, discussSubmit, researchAsk, researchSubmit, designSubmit, mapSubmit];
