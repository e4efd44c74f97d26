// A topic file: frontmatter that says when it applies, then one section for each pattern.
import { asNumber, asText, asTexts } from '../../../text/data';
import { type Edit, remove } from '../../../text/edits';
import { fieldsIn, findField, renderField } from '../../../text/fields';
import { readFrontmatter } from '../../../text/frontmatter';
import { oneLine } from '../../../text/lines';
import type { Located } from '../../../text/located';
import {
  type LineRange,
  type Markdown,
  scanMarkdown,
  type Section,
  spanOf,
  textOf,
} from '../../../text/markdown';
import { renderFrontmatter } from '../../../text/yaml-render';
import { splitCitations } from '../citations';

const FORMAT_VERSION = 1;

export const SCOPES = ['universal', 'internal'] as const;
export type Scope = (typeof SCOPES)[number];

export interface PatternText {
  readonly id: string;
  readonly summary: string;
  readonly rule: string;
  readonly origin: string | undefined;
  readonly sourceExperiments: readonly string[];
  readonly cites: readonly string[];
  /** The folder of the project that its citations point into. */
  readonly project: string | undefined;
  readonly supersededBy: string | undefined;
}

export interface Pattern extends PatternText {
  readonly section: Section;
}

export interface TopicText {
  readonly summary: string | undefined;
  /** Words and phrases that call for it. */
  readonly cues: readonly string[];
  /** The roles that it matters most to. With none, it matters to all alike. */
  readonly agents: readonly string[];
}

export interface TopicFile extends TopicText {
  readonly document: Markdown;
  readonly patterns: readonly Pattern[];
  /** What could not be read. The patterns that could are still given. */
  readonly problems: readonly Located[];
}

export const PATTERN_ID = String.raw`[A-Za-z\d][\w.-]{0,39}`;
const PATTERN_TITLE = new RegExp(`^(${PATTERN_ID})(?::| [-–—]) (.+)`);

export const roleOf = (agent: string): string => agent.toLowerCase().replace(/^pan-/, '');

export function parseTopic(file: string, source: string): TopicFile {
  const document = scanMarkdown(source);
  const { data, problems: unread } = readFrontmatter(source, document.lines);
  const problems = unread.map(({ line, message }): Located => ({ file, line, message }));
  const complain = (index: number, message: string): [] => {
    problems.push({ file, line: index + 1, message });
    return [];
  };
  const sections =
    (asNumber(data.pan_topic_version) ?? FORMAT_VERSION) > FORMAT_VERSION
      ? complain(0, 'A newer PAN wrote this topic, and this one cannot read it')
      : document.sections.filter(({ level }) => level === 2);
  const patterns = sections.flatMap((section) => {
    const pattern = readPattern(document, section);
    if (!pattern) return complain(section.heading.index, 'This heading should read "## <id>: <summary>"');
    return pattern.rule ? pattern : complain(section.heading.index, `${pattern.id} has no "**Rule:**" line`);
  });
  // A topic that PAN made keeps its owner's prose when its last pattern goes.
  if (patterns.length + problems.length === 0 && data.pan_topic_version === undefined)
    complain(0, 'It has no "## <id>: <summary>" section');
  const [cues, agents] = [asTexts(data.cues), asTexts(data.agents).map(roleOf)];
  return { document, summary: asText(data.summary), cues, agents, patterns, problems };
}

function readPattern(document: Markdown, section: Section): Pattern | undefined {
  const [, id, summary] = PATTERN_TITLE.exec(section.title) ?? [];
  if (!id || !summary) return undefined;
  const fields = fieldsIn(document, section).filter(({ style }) => style !== 'plain');
  // A value runs on to the next field, since people wrap lines and add paragraphs.
  const value = (label: string): string | undefined => {
    const field = findField(fields, label);
    if (!field) return undefined;
    const to = fields[fields.indexOf(field) + 1]?.line.index ?? section.to;
    return oneLine(`${field.value}\n${textOf(document, { from: field.line.index + 1, to })}`) || undefined;
  };
  return {
    id,
    summary,
    section,
    rule: value('rule') ?? '',
    origin: value('origin'),
    sourceExperiments: splitCitations(value('source experiments') ?? ''),
    cites: splitCitations(value('cites') ?? ''),
    project: value('project'),
    supersededBy: value('superseded by'),
  };
}

export function renderTopicOpening(name: string, { summary, cues, agents }: TopicText): string {
  const about = { ...(summary && { summary: oneLine(summary) }), cues, agents };
  return `${renderFrontmatter({ pan_topic_version: FORMAT_VERSION, ...about })}\n# ${name}\n`;
}

export function renderPattern(pattern: Omit<PatternText, 'supersededBy'>): string {
  const fields = Object.entries({
    Rule: pattern.rule,
    Origin: pattern.origin,
    'Source experiments': pattern.sourceExperiments.join(', '),
    Cites: pattern.cites.join(', '),
    Project: pattern.project,
  }).flatMap(([label, value]) => (value ? renderField(label, value) : []));
  return [`## ${pattern.id}: ${oneLine(pattern.summary)}`, ...fields].join('\n\n');
}

/** Removes a block with the blank line before it, unless the block ends in a blank line of its own. */
export function withoutLines(document: Markdown, { from, to }: LineRange): Edit {
  const takesBlank = document.kinds[from - 1] === 'blank' && document.kinds[to - 1] !== 'blank';
  return remove(spanOf(document, { from: from - Number(takesBlank), to }));
}

/** "P-12-r2" is revision 2 of "P-12", which is revision 1 of itself. */
export function revisionOf(id: string): { base: string; revision: number } {
  const [, base = id, revision = '1'] = /^(.+)-r(\d+)$/i.exec(id) ?? [];
  return { base: base.toUpperCase(), revision: Number(revision) };
}

export function isSameId(a: string, b: string): boolean {
  return a.toUpperCase() === b.toUpperCase();
}
