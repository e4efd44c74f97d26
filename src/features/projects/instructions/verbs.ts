import { join } from 'node:path';
import { PanError } from '../../../error';
import type { Place } from '../../../platform/environment';
import { replaceFile } from '../../../platform/files';
import { askGit } from '../../../platform/git';
import { Draft } from '../../../store/draft';
import { diffOf } from '../../../store/preview';
import { applyEdits, replace } from '../../../text/edits';
import { groupBy } from '../../../text/groups';
import { withPlace } from '../../../text/located';
import { counted } from '../../../text/wording';
import type { OutsideContext, ReadContext } from '../../../verb/context';
import { choice, optional } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { DiskView } from '../../../store/view';
import { findingsIn } from '../../evidence/formats/check-report';
import { formatFlag, renderAs } from '../../evidence/formats/render';
import { asPlainText, printable } from '../../evidence/formats/text';
import { type Examination, examine, type FalseClaim } from './check';
import { Ground } from './ground';
import { hasFacts, withFacts } from './living-block';

/** With no planning tree to mark the project's root, the repository's is taken. */
function rootOf({ tree, project }: ReadContext): Place {
  return {
    ...project,
    dir: (!tree.exists && askGit(project, 'rev-parse', '--show-toplevel')) || project.dir,
  };
}

function groundOf(context: ReadContext): Ground {
  const project = rootOf(context);
  return new Ground(project, new DiskView(project.dir));
}

/** Writes texts that were made from `ground`. In a planning tree that is a transaction, which `undo` reverts. */
function write(
  context: OutsideContext,
  ground: Ground,
  texts: ReadonlyMap<string, string>,
): { diff?: string } {
  const change = (files: Draft): void => {
    for (const [path, text] of texts) {
      if (files.text(path) !== ground.files.text(path))
        throw new PanError('file_changed', `${path} changed meanwhile.`, { remedy: 'Run this again.' });
      files.write(path, text);
    }
  };
  if (context.tree.exists) {
    context.transact((tree) => change(tree.files));
    return {};
  }
  // The journal lives in the tree, and these verbs must not leave one behind.
  const draft = new Draft(ground.project.dir);
  change(draft);
  if (context.dryRun) return { diff: diffOf(draft.changes()) };
  for (const { path, after } of draft.changes())
    if (after.kind === 'file') replaceFile(join(ground.project.dir, path), after.bytes, { mode: after.mode });
  return {};
}

const listed = ({
  code,
  file,
  line,
  message,
  replacement,
}: FalseClaim): {
  code: string;
  file: string;
  line: number;
  message: string;
  replacement: string | null;
} => ({ code, file, line, message, replacement: replacement ?? null });

function checkAnswer({ files, claims, report }: Examination): object {
  return {
    ok: report.ok,
    files,
    false_claims: claims.map(listed),
    warnings: findingsIn(report).filter(({ severity }) => severity === 'warning'),
    not_checked: report.groups
      .flatMap(({ checks }) => checks)
      .flatMap(({ name, fact, skipped }) => (skipped ? { check: name, reason: fact } : [])),
  };
}

const check = defineVerb({
  name: 'md check',
  summary: "Find claims in AGENTS.md and the hosts' other instruction files that are no longer true",
  effect: 'read',
  tree: 'optional',
  flags: { format: formatFlag },
  examples: ['md check --raw', 'md check --format github'],
  run(_, context) {
    const ground = groundOf(context);
    return { ...examine(ground, ground.instructionFiles()), project: ground.project };
  },
  json: checkAnswer,
  raw: ({ report }) => asPlainText(report),
  render: (result, { format }) => renderAs(format, checkAnswer(result), result.report, result.project),
  passes: ({ report }) => report.ok,
  alwaysGates: true,
});

const fix = defineVerb({
  name: 'md fix',
  summary: 'Mend the false claims that left a trail: a path that git saw move, a script that was renamed',
  effect: 'write',
  tree: 'optional',
  examples: ['md fix --dry-run --raw', 'md fix'],
  orchestrate(_, context) {
    const ground = groundOf(context);
    const { claims } = examine(ground, ground.instructionFiles());
    const fixed = claims.filter(({ replacement }) => replacement);
    const texts = [...groupBy(fixed, ({ file }) => file)].map(
      ([file, own]) =>
        [
          file,
          applyEdits(
            ground.text(file),
            own.map((claim) => replace(claim, claim.replacement ?? '')),
          ),
        ] as const,
    );
    return {
      fixed: fixed.map(listed),
      remaining: claims.filter(({ replacement }) => !replacement).map(listed),
      ...write(context, ground, new Map(texts)),
    };
  },
  raw: ({ fixed, remaining }) =>
    [
      `Mended ${counted(fixed.length, 'claim')}; ${remaining.length} left for you.`,
      ...fixed.map((claim) => `  mended  ${printable(withPlace(claim))}`),
      ...remaining.map((claim) => `  left    ${printable(withPlace(claim))}`),
    ].join('\n'),
});

interface Kept {
  readonly files: readonly { path: string; action: 'created' | 'updated' | 'unchanged' }[];
}

function keep(context: OutsideContext, ground: Ground, texts: ReadonlyMap<string, string>): Kept {
  const files = [...texts].map(([path, text]): Kept['files'][number] => {
    const before = ground.files.text(path);
    return { path, action: before === undefined ? 'created' : before === text ? 'unchanged' : 'updated' };
  });
  return { files, ...write(context, ground, texts) };
}

const describeKept = ({ files }: Kept): string =>
  files.map(({ path, action }) => printable(`${action} ${path}`)).join('\n');
const BRIDGE = '@AGENTS.md\n';

const init = defineVerb({
  name: 'md init',
  summary: "Add a section with the project's stack and commands to its instructions, for `md sync` to keep",
  effect: 'write',
  tree: 'optional',
  flags: {
    file: optional(
      choice('Where to keep it (default: AGENTS.md, or CLAUDE.md if that is the only one)', [
        'AGENTS.md',
        'CLAUDE.md',
        'GEMINI.md',
      ]),
    ),
  },
  examples: ['md init', 'md init --dry-run --raw'],
  orchestrate({ file }, context) {
    const ground = groundOf(context);
    // OpenCode stops reading CLAUDE.md once there is an AGENTS.md.
    const path = file ?? ['AGENTS.md', 'CLAUDE.md'].find((name) => ground.has(name)) ?? 'AGENTS.md';
    const texts = new Map([[path, withFacts(path, ground.files.text(path) ?? '', ground)]]);
    const claudes = ['CLAUDE.md', '.claude/CLAUDE.md']
      .filter((name) => ground.has(name))
      .map((name) => ground.text(name));
    if (path === 'AGENTS.md' && claudes.length === 0) texts.set('CLAUDE.md', BRIDGE);
    else if (
      path === 'AGENTS.md' &&
      !claudes.some((text) => /@[./]*AGENTS\.md/.test(text) || text === ground.text(path))
    )
      context.notify('Claude Code reads only CLAUDE.md. Add the line "@AGENTS.md" to it.');
    return keep(context, ground, texts);
  },
  raw: describeKept,
});

const sync = defineVerb({
  name: 'md sync',
  summary: 'Write again the section that `md init` added, wherever it is',
  effect: 'write',
  tree: 'optional',
  examples: ['md sync --raw'],
  orchestrate(_, context) {
    const ground = groundOf(context);
    const holders = ground.instructionFiles().filter((path) => hasFacts(path, ground.text(path)));
    if (holders.length === 0)
      throw new PanError('no_block', 'No instruction file has a "Project facts" section of PAN\'s.', {
        remedy: 'Run "pan-tools md init".',
      });
    return keep(
      context,
      ground,
      new Map(holders.map((path) => [path, withFacts(path, ground.text(path), ground)])),
    );
  },
  raw: describeKept,
});

export const verbs = [check, fix, init, sync];
