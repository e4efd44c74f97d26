// The briefs of the agents that come before planning: the mapper, the researchers, the designer and its checker.
import { UsageError } from '../../../error';
import { setting } from '../../../planning/config';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import type { ReadContext } from '../../../verb/context';
import { judgeStanding } from '../../evidence/findings/standing';
import { engineCall } from '../next/move';
import { designPath } from '../prepare/design';
import { type Area, AREA_NAMES, mapPaths } from '../prepare/map';
import { isResearchDue, researchFiles, wantsMarket } from '../prepare/research';
import { testMapPath, unmappedRequirements } from '../prepare/test-map';
import {
  decisionParts,
  findingsPart,
  goalParts,
  neighbourParts,
  projectPart,
  reportParts,
  targetPhase,
} from './background';
import { mapPart, phaseFilePart } from './called-for';
import { type Briefing, contentPart, filePart, listPart, type Part } from './parts';

const SURVEYS: Readonly<Record<Area, readonly string[]>> = {
  tech: ['detect-languages'],
  arch: ['estimate-size', 'analyze-imports'],
  quality: ['best-practices'],
  concerns: ['analyze-imports', 'best-practices'],
};

const mapper: Briefing = (context, target) => {
  const { tree } = context;
  const areas = target ? AREA_NAMES.filter((area) => area === target) : AREA_NAMES;
  if (areas.length === 0)
    throw new UsageError(
      `There is no area "${target}".`,
      `Name one of ${AREA_NAMES.join(', ')}, or none for all.`,
    );
  const closing = engineCall(context, `map submit ${target ?? ''}`.trim());
  const surveys = areas.flatMap((area) => SURVEYS[area]);
  return {
    title: `Mapping the codebase${target ? `: ${target}` : ''}`,
    parts: [
      listPart('Your task', [
        `Write these, then run \`${closing}\`.`,
        ...mapPaths(tree, areas).map(
          (path) =>
            `- ${path}${tree.files.kind(path) ? ' (it exists: correct it where the code has moved on)' : ''}`,
        ),
        setting(tree, 'search_gitignored')
          ? 'Look at the files that git ignores too.'
          : 'Leave out what git ignores.',
      ]),
      listPart(
        'Surveys to start from',
        [...new Set(surveys)].map((survey) => `- \`${engineCall(context, `codebase ${survey}`)}\``),
      ),
      projectPart(tree, 'What This Is'),
      ...areas.map((area) =>
        contentPart(`The forms for "${area}", one file to a title`, 'template', `codebase-${area}`),
      ),
    ],
  };
};

function researchForm(context: ReadContext, phase: Phase | undefined): Part[] {
  const { tree } = context;
  const { questions, answers } = researchFiles(tree, phase);
  const search = engineCall(context, "websearch '<query>'");
  const { text } = contentPart('', 'template', 'research');
  return [
    filePart(tree, 'What has been asked', questions),
    {
      title: 'Searching',
      text: setting(tree, 'brave_search') ? `\`${search}\` searches the web.` : undefined,
    },
    { title: `The form of your answers, which go in ${answers}`, text: text?.replaceAll('<today>', today()) },
    ...(wantsMarket(tree, phase) ? [contentPart('Add this to it', 'template', 'research-market')] : []),
  ];
}

const projectResearcher: Briefing = (context) => {
  const { tree } = context;
  const { questions } = researchFiles(tree, undefined);
  return {
    title: 'Researching the project',
    parts: [
      {
        title: 'Your task',
        text: `Answer the questions in ${questions}. If it lists none, first write them there. Replace any earlier answers.`,
      },
      filePart(tree, 'The project', tree.documentPath('project')),
      mapPart(tree, 'stack', 'integrations'),
      ...researchForm(context, undefined),
    ],
  };
};

function phaseBackground(tree: Tree, phase: Phase): Part[] {
  return [
    ...goalParts(tree, phase),
    projectPart(tree, 'What This Is', 'Out of Scope', 'Context', 'Constraints'),
    ...decisionParts(tree, phase),
  ];
}

const phaseResearcher: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const mapsTests = unmappedRequirements(tree, phase).length > 0;
  const answers = isResearchDue(tree, phase) || !mapsTests;
  const tasks = [
    ...(answers
      ? [
          'Answer what blocks the planning of this phase, the questions that were asked first. Check any earlier answers again.',
        ]
      : []),
    ...(mapsTests
      ? [`Map each requirement to the test that will show it, in ${testMapPath(tree, phase)}.`]
      : []),
  ];
  return {
    title: `Researching phase ${phase.number}: ${phase.name}`,
    parts: [
      listPart('Your task', tasks),
      ...phaseBackground(tree, phase),
      mapPart(tree, 'stack', 'integrations', 'testing'),
      ...(answers ? researchForm(context, phase) : []),
      ...(mapsTests ? [contentPart('The form of the test map', 'template', 'validation')] : []),
    ],
  };
};

const designer: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  const path = designPath(tree, phase);
  const task = tree.files.kind(path)
    ? `Read ${path}, and finish or mend it. Keep the ids of its decisions.`
    : `Write ${path}.`;
  return {
    title: `Designing phase ${phase.number}: ${phase.name}`,
    parts: [
      { title: 'Your task', text: task },
      findingsPart("The checker's findings", phase, judgeStanding(context, phase, 'pan-design-checker').open),
      ...phaseBackground(tree, phase),
      phaseFilePart(tree, phase, 'research'),
      ...neighbourParts(tree, phase),
      mapPart(tree, 'architecture', 'relationships', 'conventions', 'concerns'),
      contentPart('How deep to go', 'reference', 'design-methodology'),
      contentPart('The form of the design', 'template', 'design'),
    ],
  };
};

const designChecker: Briefing = (context, target) => {
  const { tree } = context;
  const phase = targetPhase(tree, target);
  return {
    title: `Checking the design of phase ${phase.number}: ${phase.name}`,
    parts: [
      ...phaseBackground(tree, phase),
      phaseFilePart(tree, phase, 'design'),
      phaseFilePart(tree, phase, 'research'),
      mapPart(tree, 'architecture', 'relationships'),
      ...reportParts(context, phase, 'pan-design-checker'),
    ],
  };
};

/** By the agent's name without "pan-". */
export const PREPARERS: Readonly<Record<string, Briefing>> = {
  document_code: mapper,
  'project-researcher': projectResearcher,
  'phase-researcher': phaseResearcher,
  designer,
  'design-checker': designChecker,
};
