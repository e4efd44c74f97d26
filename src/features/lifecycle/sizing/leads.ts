// What a program can add to a requirement's words: where the code already has the names that it uses.
import { askGit, isRepository, splitOnNul } from '../../../platform/git';
import { someOf } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { isTestPath, roleOf } from '../../evidence/changes/file-kinds';
import { namedSymbols } from './wording';

const MAX_FILES = 4;

/** Sources before tests. A name after a dot, as in `text.split()`, is some other object's. */
function filesWith({ project, tree }: ReadContext, name: string): string[] {
  const pattern = `(^|[^.[:alnum:]_])${name}([^[:alnum:]_]|$)`;
  return splitOnNul(askGit(project, 'grep', '-lzIE', '-e', pattern) ?? '')
    .filter((path) => roleOf(path, tree.root.treeDir) === 'code')
    .sort((a, b) => Number(isTestPath(a)) - Number(isTestPath(b)));
}

/** Undefined if the text names nothing, or there is no git to search with. */
export function leadsFor(context: ReadContext, text: string): string | undefined {
  const leads = (isRepository(context.project) ? namedSymbols(text) : []).map((name) => {
    const files = filesWith(context, name);
    return files.length > 0 ? `\`${name}\` is in ${someOf(files, MAX_FILES)}` : `\`${name}\` is new`;
  });
  return leads.join('; ') || undefined;
}
