// What the project's documents say that its files show to be untrue.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { askGit } from '../../../platform/git';
import { codeSpans, withoutCode } from '../../../text/code-spans';
import { groupBy } from '../../../text/groups';
import type { Located } from '../../../text/located';
import { scanMarkdown } from '../../../text/markdown';
import { packageScripts } from '../../../text/package-json';
import { closest } from '../../../text/suggest';
import type { ReadContext } from '../../../verb/context';
import { isMarkdown } from '../../evidence/links/files';
import { fileText, projectFiles } from '../../lifecycle/codebase/files';

export interface StaleClaim extends Located {
  readonly kind: 'path' | 'link' | 'script';
  readonly claim: string;
}

export interface DocumentCheck {
  readonly actuals: { documents: number; source_files: number; test_files: number; scripts: string[] };
  readonly stale: readonly StaleClaim[];
  /** For each document, the programs that it names. */
  readonly named: ReadonlyMap<string, readonly string[]>;
}

/** These tell of a moment, and are right to name what is gone. */
const HISTORY =
  /(?:^|\/)(?:(?:change|history|release|migrat|upgrad)[^/]*$|(?:decisions|adrs?|archive|specs|rfcs)\/)/i;
const PATH = /^(?:\.\/)?((?:[\w.@-]+\/)+[\w.-]+\.[a-z]\w{0,7})(?::\d+(?:-\d+)?)?$/i;
const LINK = /\]\(<?(?![a-z][\w+.-]*:|\/\/)([^\s()<>#?]{1,300})/gi;
const SCRIPT = /\b(?:npm|pnpm|yarn|bun) run(?: -s| --silent)? (\w[\w:.-]*\w)(?![\w<{$:/-])/g;

export function checkDocuments(context: ReadContext): DocumentCheck {
  const files = projectFiles(context);
  const documents = files.filter(({ path, isTest }) => isMarkdown(path) && !isTest && !HISTORY.test(path));
  const programs = new Set(files.flatMap(({ path, language }) => (language ? path : [])));
  const byName = groupBy(files, ({ path }) => posix.basename(path));
  const topFolders = new Set(files.map(({ path }) => path.split('/')[0]));
  const manifests = byName.get('package.json') ?? [];
  const scripts = [
    ...new Set(manifests.flatMap(({ path }) => Object.keys(packageScripts(fileText(context, path))))),
  ];
  const isThere = (path: string): boolean =>
    /^\.\.(?:\/|$)/.test(path) || context.tree.files.kind(path.replace(/\/$/, '')) !== undefined;
  const gone = (claim: string): string => {
    const [only, other] = byName.get(posix.basename(claim)) ?? [];
    return `There is no ${claim}.${only && !other ? ` It may be ${only.path} now.` : ''}`;
  };

  const named = new Map<string, string[]>();
  const stale = documents.flatMap(({ path: file }) => {
    const { lines, kinds } = scanMarkdown(fileText(context, file));
    const beside = (path: string): string =>
      posix.join(path.startsWith('/') ? '.' : posix.dirname(file), path);
    const mentioned = new Set<string>();
    const claims = lines.flatMap(({ text, index }) => {
      const isProse = kinds[index] === 'prose';
      const claim = (kind: StaleClaim['kind'], what: string, message: string): StaleClaim => ({
        file,
        line: index + 1,
        kind,
        claim: what,
        message,
      });
      const spans = isProse
        ? codeSpans(text).map(({ start, end }) => text.slice(start, end).replaceAll('`', ''))
        : [];
      const paths = spans.flatMap((span) => PATH.exec(span)?.[1] ?? []);
      const links = Array.from(isProse ? withoutCode(text).matchAll(LINK) : [], ([, link = '']) =>
        unescape(link),
      );
      for (const path of [...paths, ...links.map(beside)]) if (programs.has(path)) mentioned.add(path);
      const calls = (kinds[index] === 'fence' ? [text] : spans).flatMap((code) =>
        Array.from(code.matchAll(SCRIPT), ([, name = '']) => name),
      );
      return [
        // A path that does not start in one of the project's folders is about some other place.
        ...paths.flatMap((path) =>
          topFolders.has(path.split('/')[0]) && !isThere(path) && !isThere(beside(path))
            ? claim('path', path, gone(path))
            : [],
        ),
        // A documentation site resolves links without an ending by its own rules.
        ...links.flatMap((link) =>
          posix.extname(link) && !link.endsWith('.html') && !isThere(beside(link))
            ? claim('link', link, gone(link))
            : [],
        ),
        ...calls.flatMap((name) => {
          if (manifests.length === 0 || scripts.includes(name)) return [];
          const meant = closest(name, scripts);
          return claim(
            'script',
            name,
            `No package has a script ${name}.${meant ? ` It may be ${meant} now.` : ''}`,
          );
        }),
      ];
    });
    named.set(file, [...mentioned]);
    return claims;
  });
  const tests = files.filter(({ language, isTest }) => language && isTest).length;
  return {
    actuals: { documents: documents.length, source_files: programs.size - tests, test_files: tests, scripts },
    stale,
    named,
  };
}

/** The documents whose code has changed since they were last committed. Only reading can tell if they still hold. */
export function suspectDocuments(
  { project }: ReadContext,
  { named }: DocumentCheck,
): { file: string; changed: string[] }[] {
  return [...named].flatMap(([file, programs]) => {
    const written =
      programs.length > 0 && askGit(project, '--literal-pathspecs', 'log', '-1', '--format=%H', '--', file);
    const changed =
      written &&
      askGit(project, '--literal-pathspecs', 'diff', '--relative', '--name-only', written, '--', ...programs);
    return changed ? { file, changed: changed.split('\n') } : [];
  });
}
