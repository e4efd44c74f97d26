// What follows from a phase's end outside the roadmap: project.md stays true, and the phase may get a record.
import { setting } from '../../../planning/config';
import { readDocument } from '../../../planning/document';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { type Phase, phaseDetails, phaseFilePath } from '../../../planning/phases';
import { REQUIREMENT_ID } from '../../../planning/requirement-ids';
import { findRequirement, readRequirements } from '../../../planning/requirements';
import { readSummary } from '../../../planning/summary';
import type { EditableTree, Tree } from '../../../planning/tree';
import { readPhaseVerification } from '../../../planning/verification';
import { today } from '../../../platform/clock';
import { remove, replace } from '../../../text/edits';
import { plainWords } from '../../../text/likeness';
import { oneLine, withLineEnding } from '../../../text/lines';
import { itemRange, listItems, outerItems, wholeItemText } from '../../../text/list-items';
import {
  appendBlock,
  findSection,
  insertAfter,
  type LineRange,
  ownRange,
  proseLines,
  spanOf,
} from '../../../text/markdown';
import { saysNone } from '../../../text/wording';
import { renderFrontmatter } from '../../../text/yaml-render';
import { phaseFindings } from '../../evidence/findings/ledger';
import { findingLine } from '../next/open-findings';

const RECORD_VERSION = 1;
const ID = new RegExp(`(?<![\\w-])${REQUIREMENT_ID}`, 'g');

/** Whether a line under "Active" speaks only of requirements that are complete, by their ids or in their words. */
function deliveredTest(tree: Tree, phase: Phase): (text: string) => boolean {
  const requirements = readRequirements(tree);
  const wording = (text: string): string => plainWords(text).join(' ');
  const own = phaseRequirementIds(tree, phase).flatMap((id) => findRequirement(requirements, id) ?? []);
  return (text) => {
    const named = (text.match(ID) ?? []).flatMap((id) => findRequirement(requirements, id) ?? []);
    const meant = named.length > 0 ? named : own.filter((one) => wording(one.text) === wording(text));
    return (
      meant.some((one) => own.includes(one)) && meant.every(({ complete, deferred }) => complete || deferred)
    );
  };
}

/** Moves what the phase delivered from "Active" to "Validated". If no line fits, its goal says what now works. */
export function validateInProject(tree: EditableTree, phase: Phase): string[] {
  const project = readDocument(tree, tree.documentPath('project'));
  const validated = project && findSection(project, 'Validated');
  if (!project || !validated) return [];
  const active = findSection(project, 'Active');
  const isDelivered = deliveredTest(tree, phase);
  // Only one paragraph can be moved as a line. Anything with more under it is the user's to sort.
  const isOneParagraph = ({ from, to }: LineRange): boolean =>
    listItems(project, { from, to }).length === 1 &&
    project.kinds.slice(from, to).every((kind) => kind === 'prose');
  const moved = outerItems(active ? listItems(project, ownRange(project, active)) : []).filter(
    (item) => isOneParagraph(itemRange(project, item)) && isDelivered(wholeItemText(project, item)),
  );
  const goal = phaseDetails(tree, phase).goal ?? phase.name;
  const texts = (moved.length > 0 ? moved.map((item) => wholeItemText(project, item)) : [goal]).map(oneLine);

  const range = ownRange(project, validated);
  const last = outerItems(listItems(project, range)).at(-1);
  const bullet = last && !/\d/.test(last.bullet) ? last.bullet : '-';
  const lines = texts.map((text) => `${bullet} ✓ ${text} — Phase ${phase.number}`).join('\n');
  const [only, ...others] = proseLines(project, range);
  const addition =
    only && others.length === 0 && saysNone(only.text)
      ? replace(only, withLineEnding(lines, project.lineEnding))
      : last
        ? insertAfter(project, project.lines[itemRange(project, last).to - 1] ?? last.line, lines)
        : appendBlock(project, range, lines);
  const removals = moved.map((item) => remove(spanOf(project, itemRange(project, item))));
  const [first] = moved;
  const isEmptied = active && first && proseLines(project, active).length === moved.length;
  const placeholder = isEmptied ? [replace(first.line, 'None at present.')] : [];
  tree.edit(project, [addition, ...placeholder, ...removals.slice(placeholder.length)]);
  return texts;
}

/** One page that stands for the phase's files. Those stay, since the gate checks them again in a pull request. */
export function writeRecord(tree: EditableTree, phase: Phase): string | undefined {
  if (!setting(tree, 'workflow.phase_record_compact')) return undefined;
  const summaries = phase.plans.flatMap(({ id, summaryPath }) =>
    summaryPath ? { id, ...readSummary(tree, summaryPath) } : [],
  );
  const verification = readPhaseVerification(tree, phase);
  const left = phaseFindings(tree, phase).findings.filter(
    ({ status }) => status !== 'fixed' && status !== 'dismissed',
  );
  const bullets = (texts: readonly string[]): string[] =>
    [...new Set(texts)].map((text) => `- ${oneLine(text)}`);
  const sections = {
    Goal: bullets([phaseDetails(tree, phase).goal ?? phase.name]),
    Delivered: bullets(summaries.map(({ id, oneLiner }) => `${id}: ${oneLiner ?? 'done'}`)),
    Files: bullets(summaries.flatMap(({ keyFiles }) => keyFiles)),
    Decisions: bullets(summaries.flatMap(({ keyDecisions }) => keyDecisions)),
    Verification: bullets([
      verification ? `${verification.status ?? 'unreadable'}: ${verification.score ?? 'no score'}` : 'None',
    ]),
    'Findings Left': left.map((finding) => `${oneLine(findingLine(finding))} (${finding.status})`),
  };
  const body = Object.entries(sections).flatMap(([title, lines]) =>
    lines.length > 0 ? `## ${title}\n\n${lines.join('\n')}\n` : [],
  );
  const keys = {
    record_version: RECORD_VERSION,
    phase: phase.padded,
    completed: today(),
    requirements: phaseRequirementIds(tree, phase),
  };
  const path = phaseFilePath(tree, phase, 'record');
  tree.files.write(
    path,
    [renderFrontmatter(keys), `# Phase ${phase.number}: ${oneLine(phase.name)}\n`, ...body].join('\n'),
  );
  return path;
}
