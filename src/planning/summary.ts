import { asList, asText, asTexts, valueAt } from '../text/data';
import { fieldsIn, findField } from '../text/fields';
import { type Frontmatter, readFrontmatter } from '../text/frontmatter';
import { listItems, wholeItemText } from '../text/list-items';
import { findSection, plainLabel, proseLines } from '../text/markdown';
import { saysNone } from '../text/wording';
import { type PlanningDocument, requireDocument } from './document';
import { parseRequirementIds } from './requirement-ids';
import type { Tree } from './tree';

export interface Summary extends PlanningDocument {
  readonly frontmatter: Frontmatter;
  readonly oneLiner: string | undefined;
  readonly duration: string | undefined;
  readonly taskCount: number | undefined;
  readonly provides: readonly string[];
  readonly affects: readonly string[];
  readonly techAdded: readonly string[];
  readonly patterns: readonly string[];
  /** Created and modified. */
  readonly keyFiles: readonly string[];
  readonly keyDecisions: readonly string[];
  readonly requirementsCompleted: readonly string[];
  readonly selfCheck: 'passed' | 'failed' | undefined;
}

export function readSummary(tree: Tree, path: string): Summary {
  const document = requireDocument(tree, path);
  const frontmatter = readFrontmatter(document.source, document.lines);
  // Models write these keys with hyphens and with underscores.
  const key = (name: string): ReturnType<typeof valueAt> =>
    frontmatter.data[name] ?? frontmatter.data[name.replaceAll('-', '_')];
  const files = key('key-files');
  const grouped = ['created', 'modified'].flatMap((group) => asTexts(valueAt(files, [group])));
  const tasks = /^\d+/.exec(findField(fieldsIn(document), 'tasks')?.value ?? '')?.[0];
  return {
    ...document,
    frontmatter,
    oneLiner: asText(key('one-liner')) ?? boldOpening(document),
    duration: asText(key('duration')),
    taskCount: tasks === undefined ? undefined : Number(tasks),
    provides: asTexts(key('provides') ?? valueAt(key('dependency-graph'), ['provides'])),
    affects: asTexts(key('affects') ?? valueAt(key('dependency-graph'), ['affects'])),
    techAdded: asList(valueAt(key('tech-stack'), ['added'])).flatMap(
      (tech) => asText(valueAt(tech, ['name']) ?? tech) || [],
    ),
    patterns: [...asTexts(key('patterns-established')), ...asTexts(valueAt(key('tech-stack'), ['patterns']))],
    keyFiles: Array.isArray(files) ? asTexts(files) : grouped,
    keyDecisions: asTexts(key('key-decisions') ?? key('decisions')),
    requirementsCompleted: parseRequirementIds(asTexts(key('requirements-completed')).join(', ')),
    selfCheck: readSelfCheck(document),
  };
}

export interface Remark {
  readonly kind: 'Deviations' | 'Open questions';
  readonly text: string;
}

const REMARK_LABEL = /^\W*(?:(deviations)|open questions)[\s*_]*:[\s*_]*/i;

/** Where the executor says that it left the plan, and what it doubts. */
export function readRemarks(summary: Summary): Remark[] {
  const section = findSection(summary, 'Implementation Decisions');
  if (!section) return [];
  const items = new Map(listItems(summary, section).map((item) => [item.line.index, item]));
  return proseLines(summary, section).flatMap((line): Remark | [] => {
    const item = items.get(line.index);
    const whole = item ? wholeItemText(summary, item) : line.text;
    const label = REMARK_LABEL.exec(whole);
    const text = label ? whole.slice(label[0].length).replace(/^- /, '').trim() : '';
    return text && !saysNone(text) ? { kind: label?.[1] ? 'Deviations' : 'Open questions', text } : [];
  });
}

/** The bold line under the title. */
function boldOpening(document: PlanningDocument): string | undefined {
  const line =
    proseLines(document)
      .find(({ text }) => !text.startsWith('# '))
      ?.text.trim() ?? '';
  return /^\*\*one-liner:?\*\*:?\s*(.+)/i.exec(line)?.[1] ?? /^\*\*(.+)\*\*$/.exec(line)?.[1];
}

function readSelfCheck(document: PlanningDocument): Summary['selfCheck'] {
  const section = document.sections.findLast(({ title }) => /^self[- ]check/.test(plainLabel(title)));
  const opening = section && `${section.title} ${proseLines(document, section)[0]?.text ?? ''}`;
  const word = /^\W*self[- ]check\W+(?:(?:result|status)\W+)?(pass|fail)/i
    .exec(opening ?? '')?.[1]
    ?.toLowerCase();
  return word === undefined ? undefined : word === 'pass' ? 'passed' : 'failed';
}
