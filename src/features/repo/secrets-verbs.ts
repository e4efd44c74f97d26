import { join } from 'node:path';
import { fileFacts, MAX_FILE_BYTES, readBytes, tolerating } from '../../platform/files';
import { git, literalPath, splitOnNul } from '../../platform/git';
import { aligned, counted } from '../../text/wording';
import { many, optional, toggle } from '../../verb/params';
import { presentPath, projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { requireRepository } from './checkout';
import { searchable, sensitiveNames } from './commit-safety';
import { findSecrets } from './secrets';

interface Exposure {
  readonly file: string;
  readonly line: number | null;
  readonly kind: string;
  readonly masked: string | null;
}

type Skip = 'binary' | 'too_large' | 'unreadable';

/** Git, too, calls a file binary by its start. */
const SNIFFED = 8000;
const REMEDY = 'Revoke each credential first: taking it out of the file leaves it in the history.';

/** The start of a token only says who issued it. */
function masked(value: string): string {
  return `${value.startsWith('-') ? '-----BEGIN' : value.slice(0, 4)}********`;
}

/** A link, a submodule and a deleted file have no text of their own. */
function contentOf(path: string): { text: string } | { skip: Skip } {
  const content = tolerating(['EACCES', 'EPERM', 'ELOOP'], () => {
    const facts = fileFacts(path, false);
    if (facts?.kind !== 'file') return { text: '' };
    if (facts.size > MAX_FILE_BYTES) return { skip: 'too_large' as const };
    const text = searchable(readBytes(path) ?? Buffer.alloc(0));
    return text.slice(0, SNIFFED).includes('\0') ? { skip: 'binary' as const } : { text };
  });
  return content ?? { skip: 'unreadable' };
}

const secrets = defineVerb({
  name: 'secrets',
  summary: 'List the credentials in tracked files, with their values masked',
  effect: 'read',
  tree: 'optional',
  args: { paths: optional(many(presentPath('Only these files or folders'))) },
  flags: {
    untracked: toggle('Read untracked files too, unless git ignores them'),
    exclude: optional(many(projectPath('Files or folders to pass over, such as fixtures'))),
  },
  examples: ['secrets --raw', 'secrets --gate --exclude test/fixtures'],
  run({ paths = ['.'], untracked, exclude = [] }, { project, tree }) {
    requireRepository(project);
    const kinds = ['--cached', ...(untracked ? ['--others', '--exclude-standard'] : [])];
    const wanted = [...paths.map(literalPath), ...exclude.map((path) => `:(exclude,literal)${path}`)];
    const listed = splitOnNul(git(project, 'ls-files', '-z', ...kinds, '--', ...wanted));
    // A file that is asked about by name must not be called clean unread.
    const named = paths.filter(
      (path) =>
        fileFacts(join(project.dir, path), false)?.kind === 'file' &&
        !exclude.some((passed) => `${path}/`.startsWith(`${passed}/`)),
    );
    const files = new Set([...listed, ...named]);
    const whyByName = sensitiveNames(tree);
    const findings: Exposure[] = [];
    const skipped = { binary: 0, too_large: 0, unreadable: 0 };
    for (const file of files) {
      const why = whyByName(file);
      if (why) findings.push({ file, line: null, kind: why, masked: null });
      const content = contentOf(join(project.dir, file));
      if ('skip' in content) skipped[content.skip]++;
      else
        for (const { kind, line, value } of findSecrets(content.text))
          findings.push({ file, line, kind, masked: masked(value) });
    }
    const scanned = files.size - skipped.binary - skipped.too_large - skipped.unreadable;
    const clean = findings.length === 0;
    return { clean, count: findings.length, findings, scanned, skipped, ...(!clean && { remedy: REMEDY }) };
  },
  raw({ findings, scanned, skipped, remedy }) {
    const rows = findings.map((one) => [
      one.line ? `${one.file}:${one.line}` : one.file,
      one.kind,
      one.masked ?? '',
    ]);
    const unread = skipped.too_large + skipped.unreadable;
    return [
      `${counted(findings.length, 'finding')} in ${counted(scanned, 'file')}.`,
      aligned(rows, '  '),
      unread > 0 && `${counted(unread, 'file')} could not be read, or exceeded 32 MB.`,
      remedy,
    ]
      .filter(Boolean)
      .join('\n');
  },
  passes: ({ clean }) => clean,
});

export const verbs = [secrets];
