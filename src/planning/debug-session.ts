// debug/<slug>.md: one investigation, kept so that it can be resumed, and afterwards found again.
import { PanError } from '../error';
import { asText } from '../text/data';
import { renderField } from '../text/fields';
import { readFrontmatter } from '../text/frontmatter';
import { setFrontmatterKeys } from '../text/frontmatter-edit';
import { oneLine } from '../text/lines';
import { findSection, textOf } from '../text/markdown';
import { slugify } from '../text/slug';
import { closest, didYouMean } from '../text/suggest';
import { renderFrontmatter } from '../text/yaml-render';
import { type PlanningDocument, requireDocument } from './document';
import { fieldReader } from './field-sections';
import type { EditableTree, Tree } from './tree';

const SYMPTOMS = ['expected', 'actual', 'errors', 'reproduction', 'started'] as const;
export type Symptoms = Readonly<Partial<Record<(typeof SYMPTOMS)[number], string>>>;

export interface DebugSession extends PlanningDocument {
  readonly slug: string;
  readonly isResolved: boolean;
  readonly status: string;
  readonly trigger: string;
  readonly symptoms: string;
  readonly nextAction: string | undefined;
  readonly rootCause: string | undefined;
  readonly fix: string | undefined;
  /** The command that fails for as long as the bug is there. */
  readonly command: string | undefined;
  /** The fingerprint of the code on which the engine last saw that command fail. */
  readonly failedOn: string | undefined;
}

const SLUG_WORDS = 6;
const SYMPTOM_LABEL = new RegExp(`^[-* ]{0,6}(?:${SYMPTOMS.join('|')})\\*{0,2}:`, 'gim');

export function debugFolder(tree: Tree): string {
  return tree.path('debug');
}

/** The open ones first. */
function sessionFiles(tree: Tree): { slug: string; path: string; isFiled: boolean }[] {
  return [debugFolder(tree), tree.path('debug', 'resolved')].flatMap((folder, index) =>
    tree.files
      .list(folder)
      .filter(({ name, kind }) => kind === 'file' && /\.md$/i.test(name))
      .map(({ name }) => ({ slug: name.slice(0, -3), path: `${folder}/${name}`, isFiled: index > 0 })),
  );
}

export function readSessions(tree: Tree): DebugSession[] {
  return sessionFiles(tree).map((file) => readSession(tree, file));
}

/** `name` is a slug, or the path of a session's file. */
export function requireSession(tree: Tree, name: string): DebugSession {
  const wanted = (name.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/\.md$/, '');
  const files = sessionFiles(tree);
  const file = files.find(({ slug }) => slug.toLowerCase() === wanted);
  if (file) return readSession(tree, file);
  const suggestion = closest(
    wanted,
    files.map(({ slug }) => slug),
  );
  throw new PanError(
    'session_not_found',
    `There is no debug session "${name}".${didYouMean(suggestion, '"')}`,
    {
      remedy: 'Run "pan-tools debug list --raw" to see the open ones.',
    },
  );
}

function readSession(
  tree: Tree,
  { slug, path, isFiled }: ReturnType<typeof sessionFiles>[number],
): DebugSession {
  const document = requireDocument(tree, path);
  const { data } = readFrontmatter(document.source, document.lines);
  const field = (title: string, key: string): string | undefined => {
    const value = fieldReader(document, findSection(document, title))(key);
    // Templates hold their hints in brackets.
    return /^\[[^\]]*\]$/.test(value ?? '') ? undefined : value;
  };
  const symptoms = findSection(document, 'symptoms');
  const status = isFiled ? 'resolved' : (asText(data.status)?.toLowerCase() ?? 'investigating');
  return {
    ...document,
    slug,
    isResolved: status === 'resolved',
    status,
    trigger: asText(data.trigger) ?? slug.replaceAll('-', ' '),
    symptoms: symptoms ? textOf(document, symptoms).replace(SYMPTOM_LABEL, '') : '',
    nextAction: field('current focus', 'next_action'),
    rootCause: field('resolution', 'root_cause'),
    fix: field('resolution', 'fix'),
    // Steps in prose may mention commands that were never meant to be run, so only a bare one counts.
    command: asText(data.repro_command) || /^`([^`]+)`$/.exec(field('symptoms', 'reproduction') ?? '')?.[1],
    failedOn: asText(data.repro_failed_on),
  };
}

export function createSession(
  tree: EditableTree,
  trigger: string,
  symptoms: Symptoms,
  now: string,
): DebugSession {
  const stem = slugify(trigger).split('-').slice(0, SLUG_WORDS).join('-') || 'bug';
  const taken = new Set(sessionFiles(tree).map(({ slug }) => slug.toLowerCase()));
  let slug = stem;
  for (let count = 2; taken.has(slug); count++) slug = `${stem}-${count}`;
  const fields = (
    keys: readonly string[],
    values: Readonly<Record<string, string | undefined>> = {},
  ): string => `\n${keys.map((key) => renderField(key, values[key] ?? '', 'plain')).join('\n')}\n`;
  const text = [
    renderFrontmatter({ status: 'investigating', trigger: oneLine(trigger), created: now, updated: now }),
    `## Current Focus\n${fields(['hypothesis', 'test', 'expecting', 'next_action'], { next_action: 'Reproduce it' })}`,
    `## Symptoms\n${fields(SYMPTOMS, symptoms)}`,
    '## Eliminated\n',
    '## Evidence\n',
    `## Resolution\n${fields(['root_cause', 'fix', 'verification', 'files_changed'])}`,
  ];
  tree.files.write(`${debugFolder(tree)}/${slug}.md`, text.join('\n'));
  return requireSession(tree, slug);
}

export function updateSession(
  tree: EditableTree,
  { path, source }: DebugSession,
  keys: Readonly<Record<string, string>>,
): void {
  tree.files.write(path, setFrontmatterKeys(source, Object.entries(keys)));
}

/** Moves it among the resolved ones, and gives its new path. */
export function fileSession(tree: EditableTree, { path, slug }: DebugSession): string {
  const folder = tree.path('debug', 'resolved');
  let target = `${folder}/${slug}.md`;
  for (let count = 2; target !== path && tree.files.kind(target); count++)
    target = `${folder}/${slug}-${count}.md`;
  tree.files.move(path, target);
  return target;
}
