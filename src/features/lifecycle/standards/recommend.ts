// Recommends a standard only where one of the project's own files gives a reason, and says which.
import { readDocument } from '../../../planning/document';
import type { Tree } from '../../../planning/tree';
import { asRecord, valueAt } from '../../../text/data';
import { findSection, proseLines } from '../../../text/markdown';
import { tryParse } from '../../../text/settings-syntax';
import type { ReadContext } from '../../../verb/context';
import { fileText, projectFiles } from '../codebase/files';
import { STANDARDS } from './catalog';

export interface Recommendation {
  readonly id: string;
  readonly name: string;
  readonly reason: string;
}

const MANIFEST =
  /(?:^|\/)(?:(?:package|composer)\.json|requirements[\w-]*\.txt|pyproject\.toml|go\.mod|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(?:\.kts)?)$/;
/** "No login" and "without a web server" are reasons against. */
const DENIED = /\b(?:no|not|never|without)\b[^.;:]{0,40}$/i;

function describedLines(tree: Tree): { place: string; text: string }[] {
  return (['project', 'requirements', 'roadmap'] as const).flatMap((name) => {
    const document = readDocument(tree, tree.documentPath(name));
    const { from = 0, to = 0 } = (document && findSection(document, 'Out of Scope')) ?? {};
    return (document ? proseLines(document) : [])
      .filter(({ index }) => index < from || index >= to)
      .map(({ index, text }) => ({ place: `${document?.path}:${index + 1}`, text }));
  });
}

function dependenciesIn(path: string, text: string): string[] {
  if (!path.endsWith('.json'))
    return (
      text.replace(/^\s*(?:#|\/\/|description\b|keywords\b|name\b).*/gm, '').match(/[\w@][\w./-]*/g) ?? []
    );
  const manifest = tryParse(path, text);
  return ['dependencies', 'devDependencies', 'require'].flatMap((key) =>
    Object.keys(asRecord(valueAt(manifest, [key]))),
  );
}

export function recommendStandards(context: ReadContext): Recommendation[] {
  const lines = describedLines(context.tree);
  const paths = projectFiles(context).flatMap(({ path, isTest, isDocument }) =>
    isTest || isDocument ? [] : path,
  );
  const dependencies = paths
    .filter((path) => MANIFEST.test(path))
    .flatMap((path) => dependenciesIn(path, fileText(context, path)).map((name) => ({ path, name })));
  return STANDARDS.flatMap(({ id, name, subject, packages, files }) => {
    const [said] = lines.flatMap(({ place, text }) => {
      const match = subject.exec(text);
      return match && !DENIED.test(text.slice(0, match.index)) ? `${place} says "${match[0]}".` : [];
    });
    const dependency = dependencies.find((one) => packages?.test(one.name));
    const file = paths.find((path) => files?.test(path));
    const reason =
      said ??
      (dependency ? `${dependency.path} depends on ${dependency.name}.` : file && `The project has ${file}.`);
    return reason ? { id, name, reason } : [];
  });
}
