// What a file's links and anchors lead to, as one text that fits a budget.
import type { Place } from '../../../platform/environment';
import { MAX_FILE_BYTES } from '../../../platform/files';
import { scanMarkdown, textOf } from '../../../text/markdown';
import { estimateTokens } from '../../../text/wording';
import { workingText } from '../changes/texts';
import { isMarkdown, ownFiles } from './files';
import { anchorsIn } from './graph';
import { linksIn } from './mentions';
import { Targets } from './targets';

export interface Expansion {
  readonly file: string;
  readonly tokens: number;
  readonly included: string[];
  readonly left_out: { readonly target: string; readonly tokens: number }[];
  readonly unresolved: string[];
  readonly content: string;
}

/** A document comes first itself. Source code does not, since whoever asks has it open. */
export function expandLinks(project: Place, file: string, budget: number): Expansion {
  const text = workingText(project, file, MAX_FILE_BYTES) ?? '';
  const targets = new Targets(project, ownFiles(project));
  const mentions = [...(isMarkdown(file) ? linksIn(file, scanMarkdown(text)) : []), ...anchorsIn(file, text)];
  const result = {
    included: [] as string[],
    left_out: [] as Expansion['left_out'],
    unresolved: [] as string[],
  };
  const parts: string[] = [];
  const shown: { path: string; from: number; to: number }[] = [];
  let tokens = 0;

  for (const id of new Set([
    ...(isMarkdown(file) ? [''] : []),
    ...mentions.flatMap((mention) => mention.id || []),
  ])) {
    const target = targets.resolve(id, file);
    const document = target && targets.read(target.path);
    const range = target?.section === undefined ? document : targets.heading(target.path, target.section);
    if (!target || !document || !range) {
      result.unresolved.push(id);
      continue;
    }
    const { path, section } = target;
    if (shown.some((part) => part.path === path && part.from <= range.from && part.to >= range.to)) continue;
    const name = section === undefined ? path : `${path}#${section}`;
    const part = `<!-- ${name} -->\n${textOf(document, range)}`;
    const cost = estimateTokens(part);
    if (tokens + cost > budget) {
      result.left_out.push({ target: name, tokens: cost });
      continue;
    }
    tokens += cost;
    parts.push(part);
    shown.push({ path, from: range.from, to: range.to });
    result.included.push(name);
  }
  return { file, tokens, ...result, content: parts.join('\n\n') };
}

export function expansionText({ file, content, left_out: leftOut, unresolved }: Expansion): string {
  const notes = [
    ...leftOut.map(({ target, tokens }) => `Left out, over the budget: ${target} (${tokens} tokens)`),
    ...unresolved.map((id) => `Leads nowhere: ${id}`),
  ];
  return [content, notes.join('\n')].filter(Boolean).join('\n\n') || `${file} names no document.`;
}
