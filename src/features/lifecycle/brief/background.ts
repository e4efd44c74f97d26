// The parts that several agents' briefs share. Each is bounded, so a late phase's brief is no longer than an early one's.
import { UsageError } from '../../../error';
import { readDocument } from '../../../planning/document';
import { findPhaseFile, type PlanFiles } from '../../../planning/phase-folders';
import { comparePhaseIds, leadingPhaseId } from '../../../planning/phase-id';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { openPhases, type Phase, phaseDetails, requirePhase } from '../../../planning/phases';
import { type PhasePlan, readPhasePlans } from '../../../planning/plan';
import { readQuestions } from '../../../planning/questions';
import { planReferenceIn } from '../../../planning/roadmap/edit';
import { readDecisions, renderDecision } from '../../../planning/state/lists';
import { readState } from '../../../planning/state/state';
import { readSummary } from '../../../planning/summary';
import type { Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { today } from '../../../platform/clock';
import { parseField } from '../../../text/fields';
import { type Line, splitLines } from '../../../text/lines';
import { parseListItem } from '../../../text/list-items';
import { findSection, type Markdown, textOf } from '../../../text/markdown';
import type { ReadContext } from '../../../verb/context';
import { ownChanges } from '../../evidence/changes/own-changes';
import { answerable } from '../../evidence/findings/closing';
import { type Finding, isOpen, phaseFindings } from '../../evidence/findings/ledger';
import { type Reporter, reportPath } from '../../evidence/findings/report';
import { findingLine, openCodeFindings } from '../next/open-findings';
import { headline } from '../plan/submit';
import { dependenciesOf, goalLine, requirementLines, sectionText } from '../roadmap/slice';
import { contentPart, fenced, filePart, listPart, type Part } from './parts';

const RECENT_DECISIONS = 12;
const PHASES_AHEAD = 3;
const PLAN_COUNT = /^(?:TBD|[\d/]+(?: plans?)?(?: complete| executed)?)?$/i;
/** The installer writes into these, so a change there is seldom the phase's. */
const INSTALLED_INSTRUCTIONS = /^(?:AGENTS|CLAUDE|GEMINI)\.md$/;

export function targetPhase(tree: Tree, target: string | undefined): Phase {
  const id = target && leadingPhaseId(target);
  if (id) return requirePhase(tree, id);
  throw new UsageError('This agent works on a phase.', 'Name it: pan-tools brief AGENT PHASE');
}

/** The phase's section of the roadmap, without the books that are kept there: its count of plans, and the finished ones. */
function aimsOf(tree: Tree, phase: Phase): string {
  const isBookkeeping = (line: Line): boolean => {
    const [item, field] = [parseListItem(line), parseField(line)];
    return item?.box
      ? item.box.ticked && planReferenceIn(item) !== undefined
      : field?.label === 'plans' && PLAN_COUNT.test(field.value);
  };
  const lines = splitLines(sectionText(tree, phase) ?? '').filter((line) => !isBookkeeping(line));
  return lines
    .map(({ text }) => text)
    .join('\n')
    .trim();
}

/** What the phase has to achieve. */
export function goalParts(tree: Tree, phase: Phase): Part[] {
  const section = aimsOf(tree, phase);
  return [
    {
      title: 'The phase',
      text: section && fenced(section),
      elsewhere: `read its section of ${tree.documentPath('roadmap')}`,
    },
    listPart(
      'Its requirements',
      requirementLines(tree, phaseRequirementIds(tree, phase)),
      `read ${tree.documentPath('requirements')}`,
    ),
  ];
}

export function projectPart(tree: Tree, ...titles: string[]): Part {
  const project = readDocument(tree, tree.documentPath('project'));
  const sections = project ? titles.flatMap((title) => findSection(project, title) ?? []) : [];
  const texts = sections.map((section) => `${section.title}:\n${project && textOf(project, section)}`);
  return {
    title: 'The project',
    text: texts.length > 0 ? fenced(texts.join('\n\n')) : undefined,
    elsewhere: `read ${tree.documentPath('project')}`,
  };
}

/** What the user and earlier phases have settled: all of this phase's decisions, and the latest of the rest. */
export function decisionParts(tree: Tree, phase: Phase | undefined): Part[] {
  const state = readState(tree);
  const all = state ? readDecisions(state) : [];
  const shown = all.filter(
    (decision, index) =>
      index >= all.length - RECENT_DECISIONS || (phase && leadingPhaseId(decision.phase ?? '') === phase.id),
  );
  const older = all.length > shown.length ? [`(Older ones are in ${state?.path}.)`] : [];
  return [
    { ...projectPart(tree, 'Key Decisions'), title: "The project's decisions" },
    listPart(
      'Decisions that bind you',
      [...shown.map((decision) => `- ${renderDecision(decision)}`), ...older],
      `read ${state?.path}`,
    ),
    filePart(tree, "The user's wishes for this phase", findPhaseFile(tree, phase?.folder, 'context')),
  ];
}

/** What finished plans say that they delivered. */
export function deliveredLines(tree: Tree, plans: readonly PlanFiles[]): string[] {
  return plans.flatMap(({ id, summaryPath }) => {
    if (!summaryPath) return [];
    const { oneLiner, provides } = readSummary(tree, summaryPath);
    return [`- ${id}: ${oneLiner ?? 'done'} (${summaryPath})`, ...provides.map((text) => `  - ${text}`)];
  });
}

/** What the phase builds on, and what it is to leave to those after it. */
export function neighbourParts(tree: Tree, phase: Phase): Part[] {
  const earlier = dependenciesOf(tree, phase);
  const later = openPhases(tree)
    .filter(({ id }) => comparePhaseIds(id, phase.id) > 0)
    .slice(0, PHASES_AHEAD);
  return [
    listPart(
      'What it builds on',
      earlier.flatMap((other) => [
        goalLine(tree, other),
        ...deliveredLines(tree, other.plans).map((line) => `  ${line}`),
      ]),
      'read the summaries of the phases that it depends on',
    ),
    listPart(
      'Lesser findings that those phases left open; plan for one only if it is in your way',
      earlier.flatMap((other) => openCodeFindings(tree, other)).map(findingLine),
      'they are in the findings ledger',
    ),
    listPart(
      'What later phases will do, and this one must not',
      later.map((other) => goalLine(tree, other)),
    ),
  ];
}

export function findingsPart(title: string, phase: Phase, findings: readonly Finding[]): Part {
  return listPart(
    title,
    findings.map(findingLine),
    `run the engine's "findings list --phase ${phase.number} --status open"`,
  );
}

export function changesPart(context: ReadContext, phase: Phase): Part {
  const { base, files: changed, later } = ownChanges(context, phase);
  const files = changed.filter(({ path }) => !INSTALLED_INSTRUCTIONS.test(path));
  if (!base)
    return {
      title: 'The change',
      text: "Git does not show where the phase began. Go by the plans' files_modified.",
    };
  const diff = `git diff ${base.slice(0, 12)} -- . ":(exclude)${context.tree.root.treeDir}"`;
  return listPart(
    'The change',
    [
      `\`${diff}\` shows it, apart from any new file that was never committed.`,
      ...(later > 0 ? ["It shows later work too. Only these files are this phase's:"] : []),
      ...files.map(({ path, kind }) => `- ${path} (${kind})`),
    ],
    `run ${diff}`,
  );
}

/** A plan's sections end where its tags begin. */
export function sectionLines(document: Markdown, title: string): string[] {
  const section = findSection(document, title);
  const text = section ? textOf(document, section).split(/^<\w+>/m)[0] : undefined;
  return text ? text.split('\n').filter((line) => line.trim()) : [];
}

/** One part for each plan, with the lines that `pick` takes from it under their labels. */
export function perPlan(
  tree: Tree,
  phase: Phase,
  pick: (plan: PhasePlan, summary: Markdown | undefined) => Record<string, readonly string[]>,
): Part[] {
  return readPhasePlans(tree, phase).map((plan) => {
    const picked = Object.entries(
      pick(plan, plan.summaryPath ? readSummary(tree, plan.summaryPath) : undefined),
    );
    const lines = picked.flatMap(([label, found]) => (found.length > 0 ? [`${label}:`, ...found] : []));
    const purpose = headline(plan) === phaseDetails(tree, phase).goal ? [] : [headline(plan)];
    return listPart(`Plan ${plan.id}`, [...purpose, ...lines], `read ${plan.path} and its summary`);
  });
}

export function answerLines(tree: Tree, path: string): string[] {
  return readQuestions(tree, path).map(
    ({ task, text, answer }) =>
      `- ${task ? `Task ${task}` : 'Asked'}: ${text}\n  Answer: ${answer ?? 'none yet'}`,
  );
}

/** What the verifier found wanting. */
export function gapsPart(tree: Tree, phase: Phase): Part {
  const lines = (readPhaseVerification(tree, phase)?.gaps ?? []).flatMap(
    ({ truth, reason, artifacts, missing }) => [
      `- Not so: ${truth}${reason ? `. ${reason}` : ''}`,
      ...artifacts.map(({ path, issue }) => `  - ${path}${issue ? `: ${issue}` : ''}`),
      ...missing.map((text) => `  - Missing: ${text}`),
    ],
  );
  return listPart('The gaps that are to be closed', lines, "read the phase's verification");
}

/** A note that did not send the plans back would otherwise reach nobody. */
export function checkersNotes(tree: Tree, phase: Phase): Part {
  const notes = phaseFindings(tree, phase).findings.filter(
    (finding) => finding.agent === 'pan-plan-checker' && isOpen(finding),
  );
  return findingsPart("The plan checker's notes: heed those that concern your plan", phase, notes);
}

/** What has been settled and found before, and the form and place of a judge's report. */
export function reportParts({ tree }: ReadContext, phase: Phase, judge: Reporter): Part[] {
  const { findings } = phaseFindings(tree, phase);
  const settled = findings.flatMap((finding) =>
    finding.disposal && finding.status !== 'fixed' && finding.class !== 'human'
      ? `${findingLine(finding)} (${finding.status}: ${finding.disposal.reason})`
      : [],
  );
  const earlier = answerable(judge, findings);
  const path = reportPath(tree, phase, judge);
  const title = `Your report, which goes in ${path}${tree.files.kind(path) ? ', in place of the one that is there' : ''}`;
  const form =
    judge === 'pan-verifier'
      ? contentPart(title, 'template', 'verification')
      : contentPart(title, 'reference', 'verdict');
  const known: Readonly<Record<string, string>> = {
    '<your name>': judge,
    '<phase>': phase.padded,
    "<the phase folder's name>": phase.folder?.name ?? phase.padded,
    "<today's date>": today(),
  };
  return [
    listPart(
      'Settled by the user: raise one again only if it has become worse',
      settled,
      'they are in the findings ledger',
    ),
    findingsPart('Earlier findings: look at each, and answer for it in `resolutions`', phase, earlier),
    ...(earlier.length > 0 ? [contentPart('Answering for them', 'reference', 'resolutions')] : []),
    { title, text: form.text?.replace(/<[^<>]+>/g, (placeholder) => known[placeholder] ?? placeholder) },
  ];
}
