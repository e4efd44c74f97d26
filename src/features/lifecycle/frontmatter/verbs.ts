import { PanError } from '../../../error';
import { requireDocument } from '../../../planning/document';
import { missingKeys, REQUIRED_KEYS } from '../../../planning/schemas';
import type { EditableTree, Tree } from '../../../planning/tree';
import { type Data, type DataRecord, isRecord, parseTypedValue, valueAt } from '../../../text/data';
import { type Frontmatter, readFrontmatter } from '../../../text/frontmatter';
import { setFrontmatter } from '../../../text/frontmatter-edit';
import type { ReadContext } from '../../../verb/context';
import { choice, oneWord, optional, text, textOrEmpty } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';

const file = projectPath('A markdown file');

function frontmatterOf(tree: Tree, path: string): Frontmatter {
  const { source, lines } = requireDocument(tree, path);
  return readFrontmatter(source, lines);
}

/** A dotted name is a path only where it leads into a mapping, since keys may hold dots themselves. */
function keyPath(data: DataRecord, field: string): string[] {
  const path = field.split('.');
  return !Object.hasOwn(data, field) && isRecord(valueAt(data, path.slice(0, 1))) ? path : [field];
}

function setKeys(
  tree: EditableTree,
  path: string,
  values: readonly (readonly [string, Data | undefined])[],
): void {
  const { source } = requireDocument(tree, path);
  const { data } = readFrontmatter(source);
  tree.files.write(
    path,
    values.reduce(
      (edited, [field, value]) => setFrontmatter(edited, keyPath(data, field), value ?? null),
      source,
    ),
  );
}

function reportProblems({ notify }: ReadContext, path: string, { problems }: Frontmatter): void {
  for (const { line, message } of problems.slice(0, 20)) notify(`${path}, line ${line}: ${message}.`);
}

const get = defineVerb({
  name: 'frontmatter get',
  summary: "Print a file's frontmatter, with every scalar as a string",
  effect: 'read',
  tree: 'optional',
  args: { file },
  flags: { field: optional(text('Only this key')) },
  examples: ['frontmatter get .planning/phases/02-loans/02-01-plan.md --field wave'],
  run({ file: path, field }, context) {
    const frontmatter = frontmatterOf(context.tree, path);
    reportProblems(context, path, frontmatter);
    if (field === undefined) return { data: frontmatter.data, bare: frontmatter.data };
    const value = valueAt(frontmatter.data, keyPath(frontmatter.data, field));
    if (value !== undefined) return { data: { [field]: value }, bare: value };
    throw new PanError('field_not_found', `${path} has no "${field}" in its frontmatter.`, {
      remedy: 'Leave --field out to see its keys.',
      data: { field },
    });
  },
  json: ({ data }) => data,
  raw: ({ bare }) => JSON.stringify(bare),
});

const set = defineVerb({
  name: 'frontmatter set',
  summary: "Set one key of a file's frontmatter, and leave every other byte alone",
  effect: 'write',
  args: { file },
  flags: { field: text('The key'), value: textOrEmpty('Its new value: JSON, or plain text') },
  examples: ['frontmatter set .planning/phases/02-loans/02-01-plan.md --field wave --value 2'],
  run({ file: path, field, value: typed }, { tree }) {
    const value = parseTypedValue(typed);
    setKeys(tree, path, [[field, value]]);
    return { updated: true, field, value };
  },
  raw: () => 'true',
});

const merge = defineVerb({
  name: 'frontmatter merge',
  summary: "Set several keys of a file's frontmatter",
  effect: 'write',
  args: { file },
  flags: {
    data: oneWord('text', 'The keys and their values', 'a JSON object, such as \'{"wave": 2}\'', (word) => {
      const value = parseTypedValue(word);
      return isRecord(value) ? value : undefined;
    }),
  },
  examples: [
    'frontmatter merge .planning/phases/02-loans/02-01-plan.md --data \'{"wave": 2, "autonomous": false}\'',
  ],
  run({ file: path, data }, { tree }) {
    setKeys(tree, path, Object.entries(data));
    return { merged: true, fields: Object.keys(data) };
  },
  raw: () => 'true',
});

const validate = defineVerb({
  name: 'frontmatter validate',
  summary: "Check that a file's frontmatter can be read and has the keys of its kind",
  effect: 'read',
  tree: 'optional',
  args: { file },
  flags: { schema: choice('The kind of file', ['plan', 'summary', 'verification']) },
  examples: ['frontmatter validate .planning/phases/02-loans/02-01-plan.md --schema plan'],
  run({ file: path, schema }, { tree }) {
    const { data, problems } = frontmatterOf(tree, path);
    const missing = missingKeys(schema, data);
    const present = REQUIRED_KEYS[schema].filter((key) => !missing.includes(key));
    return { valid: missing.length === 0 && problems.length === 0, missing, present, schema, problems };
  },
  passes: ({ valid }) => valid,
  raw: ({ valid }) => (valid ? 'valid' : 'invalid'),
});

export const verbs = [get, set, merge, validate];
