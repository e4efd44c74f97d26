// The markdown tree that ships with the engine, as it was written: host-neutral.
import { join } from 'node:path';
import { PanError } from '../error';
import { engineDir } from '../platform/environment';
import { listFolder, readText } from '../platform/files';
import { normalized } from '../text/lines';
import { closest, didYouMean } from '../text/suggest';

export const CONTENT_FOLDERS = {
  command: 'commands/pan',
  agent: 'agents',
  workflow: 'workflows',
  reference: 'references',
  template: 'templates',
} as const;

const INCLUDE = /^\{\{include reference ([\w-]+)\}\}$/gm;

export type ContentKind = keyof typeof CONTENT_FOLDERS;

export function contentNames(kind: ContentKind, root = engineDir): string[] {
  return listFolder(join(root, CONTENT_FOLDERS[kind])).flatMap(({ name }) =>
    name.endsWith('.md') ? name.slice(0, -3) : [],
  );
}

/** A line such as `{{include reference steps}}` is replaced by that text, which saves the model a call. */
export function readContent(kind: ContentKind, name: string, root = engineDir): string {
  const names = contentNames(kind, root);
  const stem = name.replace(/\.md$/, '');
  if (names.includes(stem)) {
    const text = normalized(readText(join(root, CONTENT_FOLDERS[kind], `${stem}.md`)) ?? '');
    return text.replace(INCLUDE, (_, reference: string) => readContent('reference', reference, root).trim());
  }
  const suggestion = closest(stem, names);
  throw new PanError('content_not_found', `There is no ${kind} "${name}".${didYouMean(suggestion, '"')}`, {
    remedy: `Name one of: ${names.join(', ')}.`,
  });
}
