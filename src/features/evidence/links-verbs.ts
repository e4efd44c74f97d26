import { PanError } from '../../error';
import { aligned } from '../../text/wording';
import { integer, many, optional, text, toggle, withDefault } from '../../verb/params';
import { insideProject, projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import type { CheckReport } from './formats/check-report';
import { formatFlag, renderAs } from './formats/render';
import { asPlainText } from './formats/text';
import { expandLinks, expansionText } from './links/expand';
import { readGraph } from './links/graph';
import { linkChecks, type LinkVerdict, validateLinks } from './links/validate';
import { leadingPath } from './promises/project-files';

const roots = {
  docRoot: optional(many(projectPath('Look for links only in these folders (default: the whole project)'))),
  sourceRoot: optional(
    many(projectPath('Look for anchors only in these folders (default: the whole project)')),
  ),
};

const reportOf = (verdict: LinkVerdict): CheckReport => ({
  title: 'links validate',
  ok: verdict.ok,
  groups: [linkChecks(verdict)],
});

const validate = defineVerb({
  name: 'links validate',
  summary: 'Check that links in documents, and anchors in source comments, lead somewhere',
  effect: 'read',
  tree: 'optional',
  flags: { strict: toggle('Fail on warnings too, apart from B-002'), ...roots, format: formatFlag },
  examples: ['links validate --raw', 'links validate --strict --doc-root docs --format sarif'],
  run: (input, context) => validateLinks(context, input),
  raw: (verdict) => asPlainText(reportOf(verdict)),
  render: (verdict, { format }, project) => renderAs(format, verdict, reportOf(verdict), project),
  passes: ({ ok }) => ok,
  alwaysGates: true,
});

const refs = defineVerb({
  name: 'links refs',
  summary: 'List the links, anchors and key links that lead to a document or file',
  effect: 'read',
  tree: 'optional',
  args: { id: text('ADR-NNNN or a path, perhaps with #section. It need not exist any more') },
  flags: roots,
  examples: ['links refs ADR-0007', 'links refs docs/pricing.md#discounts --raw'],
  run({ id, ...chosen }, context) {
    const { targets, mentions, keyLinks } = readGraph(context, chosen);
    const [, name = '', section] = /^([^#]*)(?:#(.+))?/.exec(id) ?? [];
    const asked = /^ADR-\d+$/i.test(name)
      ? name
      : insideProject(name, { dir: context.dir, root: context.tree.root });
    const path = targets.resolve(asked, '')?.path;
    const heading = path && section ? targets.heading(path, section) : undefined;
    const leadsThere = (written: string, source: string): boolean => {
      const target = targets.resolve(written, source);
      if (!target) return written.replace(/#.*/, '').toLowerCase() === asked.toLowerCase();
      if (target.path !== path || !section) return target.path === path;
      return heading
        ? targets.heading(target.path, target.section ?? '') === heading
        : target.section === section;
    };
    const ends = keyLinks.flatMap(({ from, to, source, line }) =>
      [from, to].map((end) => ({ kind: 'key_link', source, line, id: leadingPath(end) ?? '' })),
    );
    const references = [...mentions, ...ends]
      .filter((mention) => mention.id && leadsThere(mention.id, mention.source))
      .map(({ kind, source, line, id: target }) => ({ kind, source, source_line: line, target }));
    return {
      target: id,
      path: path ?? null,
      found: path !== undefined,
      count: references.length,
      references,
    };
  },
  raw: ({ target, found, references }) =>
    aligned(references.map((entry) => [`${entry.source}:${entry.source_line}`, entry.kind, entry.target])) ||
    `Nothing refers to ${target}${found ? '' : ', and it does not exist'}.`,
});

const expand = defineVerb({
  name: 'links expand',
  summary: 'Print the documents and sections that a file links or anchors to, within a budget',
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath('A document or a source file') },
  flags: { budget: withDefault(integer('The most tokens to print', 1), 5500) },
  examples: ['links expand src/price.js', 'links expand docs/pricing.md --budget 2000'],
  run({ file, budget }, { tree, project }) {
    if (tree.files.kind(file) === 'file') return expandLinks(project, file, budget);
    throw new PanError('file_not_found', `There is no file ${file}.`, {
      remedy: 'Name a document or a source file.',
    });
  },
  raw: expansionText,
  printsText: true,
});

export const verbs = [validate, refs, expand];
