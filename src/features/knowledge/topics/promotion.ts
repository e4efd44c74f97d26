// Adds a pattern to the writable shelf, and takes one off it.
import { join } from 'node:path';
import { PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import type { Draft } from '../../../store/draft';
import { applyEdits, type Edit } from '../../../text/edits';
import { fieldsIn, renderField } from '../../../text/fields';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import { appendBlock, scanMarkdown, textOf } from '../../../text/markdown';
import { findSecrets } from '../../repo/secrets';
import { allTopics, LEARNINGS, patternsIn, type Topic, topicsOn } from './shelves';
import {
  isSameId,
  type PatternText,
  renderPattern,
  renderTopicOpening,
  revisionOf,
  type Scope,
  type TopicText,
  withoutLines,
} from './topic-file';

export interface Promotion extends Pick<TopicText, 'cues' | 'agents'> {
  readonly scope: Scope;
  readonly topic: string;
  readonly pattern: Omit<PatternText, 'supersededBy'>;
}

/** A rule is read in brief after brief, so it must fit in one. */
const LIMITS = { summary: 120, rule: 800 };

function nextRevision(id: string): string {
  const { base, revision } = revisionOf(id);
  return `${base}-r${revision + 1}`;
}

export function promote(files: Draft, project: Place, promotion: Promotion): { promoted_to: string } {
  const { scope, topic: name, pattern } = promotion;
  refuseUnfit(pattern);
  const taken = patternsIn(allTopics(project, files)).find((other) => isSameId(other.pattern.id, pattern.id));
  if (taken) {
    throw new PanError('pattern_exists', `${taken.pattern.id} is already in ${taken.topic.file}.`, {
      remedy: `Choose another id. To revise that pattern, promote ${nextRevision(pattern.id)}.`,
    });
  }
  markSuperseded(files, pattern.id);

  const old = topicsOn(files.projectDir, files).find((topic) => topic.scope === scope && topic.name === name);
  refuseDamaged(old);
  const path = old?.path ?? `${LEARNINGS}/${scope}/${name}.md`;
  let source = old?.document.source ?? renderTopicOpening(name, { ...promotion, summary: undefined });
  for (const key of ['cues', 'agents'] as const) {
    if (old && promotion[key].length > 0)
      source = setFrontmatter(source, [key], [...new Set([...old[key], ...promotion[key]])]);
  }
  const document = scanMarkdown(source);
  files.write(path, applyEdits(source, [appendBlock(document, document, renderPattern(pattern))]));
  return { promoted_to: join(files.projectDir, path) };
}

function refuseUnfit(pattern: Promotion['pattern']): void {
  for (const key of ['summary', 'rule'] as const) {
    if (pattern[key].length <= LIMITS[key]) continue;
    throw new PanError(
      'pattern_too_long',
      `The ${key} has ${pattern[key].length} characters, and may have ${LIMITS[key]}.`,
      { remedy: 'Shorten it, or promote it as several patterns.' },
    );
  }
  if (findSecrets(renderPattern(pattern)).length === 0) return;
  throw new PanError('secret_in_text', 'The pattern holds what looks like a credential.', {
    remedy: 'Take it out: a pattern is shown to agents in every project.',
  });
}

/** New text could land inside whatever was not understood. */
function refuseDamaged(topic: Topic | undefined): void {
  const [problem] = topic?.problems ?? [];
  if (!problem) return;
  throw new PanError('topic_unreadable', `${problem.file}, line ${problem.line}: ${problem.message}.`, {
    remedy: 'Mend that file, and run this again.',
    data: { file: problem.file, line: problem.line },
  });
}

function markSuperseded(files: Draft, id: string): void {
  const { base, revision } = revisionOf(id);
  for (const { path, document, patterns } of topicsOn(files.projectDir, files)) {
    const edits = patterns.flatMap((pattern): Edit[] => {
      const own = revisionOf(pattern.id);
      if (own.base !== base || own.revision >= revision || pattern.supersededBy) return [];
      return [appendBlock(document, pattern.section, renderField('Superseded by', id))];
    });
    if (edits.length > 0) files.write(path, applyEdits(document.source, edits));
  }
}

function unmarkSuperseded(files: Draft, id: string): void {
  for (const { path, document } of topicsOn(files.projectDir, files)) {
    const edits = fieldsIn(document)
      .filter(({ label, value }) => label === 'superseded by' && isSameId(value, id))
      .map(({ line }) => withoutLines(document, { from: line.index, to: line.index + 1 }));
    if (edits.length > 0) files.write(path, applyEdits(document.source, edits));
  }
}

export interface Removal {
  readonly removed: string;
  readonly from: string;
  readonly file_deleted: boolean;
}

export function unpromote(
  files: Draft,
  project: Place,
  wanted: { readonly pattern: string; readonly scope?: Scope; readonly topic?: string },
): Removal {
  const found = patternsIn(allTopics(project, files)).filter(
    ({ topic, pattern }) =>
      isSameId(pattern.id, wanted.pattern) &&
      topic.scope === (wanted.scope ?? topic.scope) &&
      topic.name === (wanted.topic ?? topic.name),
  );
  const [own, rival] = found.filter(({ topic }) => topic.shelf === files.projectDir);
  if (!own && found[0]) {
    throw new PanError(
      'pattern_not_yours',
      `${wanted.pattern} is in ${found[0].topic.file}, which is not yours to change from here.`,
      {
        remedy: `To replace it with a rule of your own, promote ${nextRevision(wanted.pattern)}.`,
      },
    );
  }
  if (!own) {
    throw new PanError('pattern_not_found', `There is no pattern ${wanted.pattern} there.`, {
      remedy: 'Run "pan-tools learn list-promoted --raw" to see them.',
    });
  }
  if (rival && rival.topic !== own.topic) {
    throw new PanError(
      'ambiguous_pattern',
      `${wanted.pattern} is in both ${own.topic.file} and ${rival.topic.file}.`,
      {
        remedy: 'Say which with --scope and --topic.',
      },
    );
  }
  const { topic, pattern } = own;
  const rest = applyEdits(topic.document.source, [
    withoutLines(topic.document, { from: pattern.section.heading.index, to: pattern.section.to }),
  ]);
  const isEmptied = topic.problems.length === 0 && holdsOnlyItsTitle(rest);
  if (isEmptied) files.remove(topic.path);
  else files.write(topic.path, rest);
  unmarkSuperseded(files, pattern.id);
  return { removed: pattern.id, from: topic.file, file_deleted: isEmptied };
}

function holdsOnlyItsTitle(source: string): boolean {
  const document = scanMarkdown(source);
  return /^(?:# .*)?$/.test(textOf(document, document));
}
