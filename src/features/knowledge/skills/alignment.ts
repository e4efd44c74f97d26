// Matches the tasks of a draft plan with what already says how to do them.
import { normalized } from '../../../text/lines';
import { listItems, outerItems, wholeItemText } from '../../../text/list-items';
import { proseLines, scanMarkdown } from '../../../text/markdown';
import { nearBest, rank, type Ranked } from '../../../text/ranking';
import { findTags, tagContent } from '../../../text/tags';
import type { Skill } from './catalogue';

/** Every task has these, so they point to nothing. */
const TASK_VERBS = /\b(?:add|build|create|implement|make|set up|update|use|write)\b/gi;

/** A plan's `<task>` tags, or else a list's items, or else one task a line. */
export function draftTasks(draft: string): string[] {
  const tagged = findTags(normalized(draft), 'task').map(
    ({ content }) => tagContent(content, 'name') ?? content,
  );
  if (tagged.length > 0) return tagged;
  const document = scanMarkdown(draft);
  const items = outerItems(listItems(document)).map((item) => wholeItemText(document, item));
  if (items.length > 0) return items;
  return proseLines(document).flatMap(({ text }) => (text.startsWith('#') ? [] : text.trim()));
}

export function skillsForTask(skills: readonly Skill[], task: string, most: number): Ranked<Skill>[] {
  const ranked = rank(skills, task.replace(TASK_VERBS, ''), ({ name, description, keywords }) => [
    [name, 3],
    [description, 2],
    [keywords, 1],
  ]);
  return nearBest(ranked).slice(0, most);
}
