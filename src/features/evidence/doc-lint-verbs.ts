import { orDamage, PanError } from '../../error';
import { MAX_FILE_BYTES } from '../../platform/files';
import { fits } from '../../platform/wildcards';
import { withPlace } from '../../text/located';
import { type Markdown, scanMarkdown } from '../../text/markdown';
import { counted } from '../../text/wording';
import type { ReadContext } from '../../verb/context';
import type { VerbSource } from '../../verb/lookup';
import { choice, many, optional, text, toggle } from '../../verb/params';
import { projectPath } from '../../verb/path-param';
import { defineVerb } from '../../verb/verb';
import { workingText } from './changes/texts';
import { lintFrontmatter, type Violation } from './doc-lint/frontmatter';
import { driftingCounts, type ProseViolation, unknownCalls } from './doc-lint/prose';
import { parseSchema, PROMPT_SCHEMA } from './doc-lint/schema';
import { type CheckReport, errorsIn } from './formats/check-report';
import { FORMATS, renderAs } from './formats/render';
import { asPlainText } from './formats/text';
import { filesAt, isMarkdown, ownFiles } from './links/files';

const BAD_SCHEMA_EXIT = 2;
const exclude = optional(many(text('Leave out these files or folders; * stands for anything')));

function documentsIn({ project }: ReadContext, dir: string, excluded: readonly string[] = []): string[] {
  const patterns = excluded.map((pattern) => pattern.replace(/^\.\/|\/$/g, '').replaceAll('**/', '*'));
  const isExcluded = (path: string): boolean =>
    patterns.some((pattern) => [`*/${pattern}`, `*/${pattern}/*`].some((whole) => fits(`/${path}`, whole)));
  return (dir === '.' ? ownFiles(project) : filesAt(project, dir)).filter(
    (path) => isMarkdown(path) && !isExcluded(path),
  );
}

function readSchema({ tree }: ReadContext, path: string): ReturnType<typeof parseSchema> {
  const source = tree.files.text(path);
  if (source !== undefined) return parseSchema(source);
  throw new PanError('schema_not_found', `There is no schema ${path}.`, {
    remedy: 'Check the path.',
    exitCode: BAD_SCHEMA_EXIT,
  });
}

function reportOf({
  file_count: count,
  violations,
}: {
  file_count: number;
  violations: Violation[];
}): CheckReport {
  const checks = [{ name: 'frontmatter', fact: counted(count, 'file'), findings: violations }];
  return {
    title: 'doc-lint',
    ok: errorsIn(violations).length === 0,
    groups: [{ title: 'Documents', checks }],
  };
}

const lint = defineVerb({
  name: 'doc-lint',
  summary: "Check the frontmatter of a folder's markdown against a schema",
  effect: 'read',
  tree: 'optional',
  args: { dir: projectPath('The folder, or one file') },
  flags: {
    schema: optional(projectPath("The schema, in YAML or JSON (default: that of PAN's commands and agents)")),
    strict: toggle('Make a field that the schema lacks an error'),
    exclude,
    format: optional(choice('Print the answer whole, in this format', ['human', ...FORMATS])),
  },
  examples: ['doc-lint docs/decisions --schema docs/decision.schema.yml --raw'],
  run({ dir, schema: path, strict, exclude: excluded }, context) {
    const { schema, problems } = path ? readSchema(context, path) : parseSchema(PROMPT_SCHEMA);
    if (problems[0])
      throw new PanError('schema_invalid', `${path}, line ${problems[0].line}: ${problems[0].message}.`, {
        remedy: 'Mend the schema. "errors" lists all that is wrong with it.',
        data: { schema: path, errors: problems },
        exitCode: BAD_SCHEMA_EXIT,
      });
    const files = documentsIn(context, dir, excluded);
    const violations = files.flatMap((file): Violation[] => {
      const source = orDamage(() => context.tree.files.text(file) ?? '');
      if (typeof source === 'string') return lintFrontmatter(file, source, schema, strict);
      return [
        { file, line: 1, field: null, code: 'file-unreadable', message: source.message, severity: 'error' },
      ];
    });
    const errors = errorsIn(violations).length;
    return {
      file_count: files.length,
      error_count: errors,
      warning_count: violations.length - errors,
      violations,
    };
  },
  raw: (result) => asPlainText(reportOf(result)),
  render: (result, { format }, project) =>
    format === 'human' ? asPlainText(reportOf(result)) : renderAs(format, result, reportOf(result), project),
  passes: ({ error_count: errors }) => errors === 0,
  alwaysGates: true,
});

const schemaCheck = defineVerb({
  name: 'doc-lint schema-check',
  summary: 'Check that a schema can be used',
  effect: 'read',
  tree: 'optional',
  args: { file: projectPath('The schema') },
  examples: ['doc-lint schema-check docs/decision.schema.yml'],
  run({ file }, context) {
    const { problems } = readSchema(context, file);
    return { schema: file, ok: problems.length === 0, error_count: problems.length, errors: problems };
  },
  passes: ({ ok }) => ok,
});

interface ProseAnswer {
  readonly file_count: number;
  readonly violation_count: number;
  readonly violations: readonly ProseViolation[];
}

function lintProse(
  { project }: ReadContext,
  files: readonly string[],
  find: (file: string, document: Markdown) => ProseViolation[],
): ProseAnswer {
  const violations = files.flatMap((file) =>
    find(file, scanMarkdown(workingText(project, file, MAX_FILE_BYTES) ?? '')),
  );
  return { file_count: files.length, violation_count: violations.length, violations };
}

function proseText({ file_count: count, violations }: ProseAnswer): string {
  return [
    `${counted(violations.length, 'violation')} in ${counted(count, 'file')}`,
    ...violations.map(withPlace),
  ].join('\n');
}

const counts = defineVerb({
  name: 'doc-lint counts',
  summary: 'Find tallies of tests, commands and the like in prose, which go out of date unnoticed',
  effect: 'read',
  tree: 'optional',
  args: { dir: projectPath('The folder, or one file') },
  flags: { exclude },
  examples: ['doc-lint counts docs --gate --raw'],
  run: ({ dir, exclude: excluded }, context) =>
    lintProse(context, documentsIn(context, dir, excluded), driftingCounts),
  raw: proseText,
  passes: ({ violations }) => violations.length === 0,
});

const flags = defineVerb({
  name: 'doc-lint flags',
  summary: 'Find documented calls of pan-tools whose verb or flag does not exist',
  effect: 'read',
  tree: 'optional',
  flags: {
    docDir: optional(many(projectPath('Look only in these folders or files (default: docs)'))),
    exclude,
  },
  examples: ['doc-lint flags --doc-dir docs README.md --gate --raw'],
  run({ docDir = ['docs'], exclude: excluded }, context) {
    const all = context.allVerbs();
    const known: VerbSource = {
      all: () => all,
      startingWith: (word) => [
        all.filter(({ name, aliases = [] }) =>
          [name, ...aliases].some((each) => each.split(' ')[0] === word),
        ),
      ],
    };
    const files = [...new Set(docDir.flatMap((dir) => documentsIn(context, dir, excluded)))];
    return lintProse(context, files, (file, document) => unknownCalls(file, document, known));
  },
  raw: proseText,
  passes: ({ violations }) => violations.length === 0,
});

export const verbs = [lint, schemaCheck, counts, flags];
