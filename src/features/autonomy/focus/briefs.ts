// What the agents of a focus run are told. They write no report and close nothing: their reply is the result.
import { UsageError } from '../../../error';
import { setting } from '../../../planning/config';
import { requireDocument } from '../../../planning/document';
import type { Tree } from '../../../planning/tree';
import { slugify } from '../../../text/slug';
import type { ReadContext } from '../../../verb/context';
import { decisionParts, projectPart } from '../../lifecycle/brief/background';
import { type Brief, contentPart, fenced, filePart, listPart, type Part } from '../../lifecycle/brief/parts';
import { fileText } from '../../lifecycle/codebase/files';
import { redact } from '../../repo/redaction';
import { surveyBloat } from '../distill/survey';
import { type BatchItem, requireBatch, requireItem } from './batch';

export const ROLES = [
  'distiller',
  'phase-researcher',
  'reviewer',
  'hardener',
  'meta-reviewer',
  'design-checker',
] as const;
type Role = (typeof ROLES)[number];

const MOST_LINES = 50;
const LINES_AROUND = 5;
const FINDINGS =
  'Reply with a line for each finding: its severity (critical, high, medium or low), file:line, and what goes wrong for whom. If there is none, say so.';
const REPLIES: Readonly<Record<Role, string>> = {
  distiller: 'Reply with a verdict for each id.',
  'phase-researcher':
    'Find out what its builder needs: where the cause or the change lies, what calls that code, which tests cover it, and any fact about a library that it rests on. Reply in at most 15 lines.',
  reviewer: `Try to show that the change does not do what its item asks, or breaks something else. ${FINDINGS}`,
  hardener: FINDINGS,
  'meta-reviewer': `The other judges' replies are in your prompt. Say which of their findings do not hold, and why. Then add what they missed. ${FINDINGS}`,
  'design-checker': `Judge the design against the problem that it states. ${FINDINGS}`,
};

export const designPath = (tree: Tree, topic: string): string =>
  tree.path('focus', `design-${slugify(topic).split('-').slice(0, 8).join('-') || 'feature'}.md`);

function flaggedCode(context: ReadContext, items: readonly BatchItem[]): Part[] {
  const { findings } = surveyBloat(context);
  return items.map(({ id }) => {
    const found = findings.find((each) => each.id === id);
    if (!found) return { title: id, text: 'It is no longer in the code.' };
    const from = Math.max(found.line - LINES_AROUND, 1);
    const to = Math.min(found.end_line + LINES_AROUND, from + MOST_LINES - 1);
    const lines = fileText(context, found.file)
      .split('\n')
      .slice(from - 1, to);
    const code = redact(lines.map((line, index) => `${from + index}  ${line}`).join('\n'), context.env);
    const rest = to < found.end_line ? `\nIt goes on to line ${found.end_line}.` : '';
    return {
      title: `${id}: ${found.pattern} (${found.tier})`,
      text: `${found.file}:${found.line}: ${found.message}\n\n${fenced(code)}${rest}`,
      elsewhere: `read ${found.file} from line ${from}`,
    };
  });
}

function work(context: ReadContext, role: Role, targets: readonly string[]): Part[] {
  const { tree } = context;
  if (role === 'design-checker') {
    if (targets.length === 0)
      throw new UsageError(
        'The design checker needs a design.',
        'Name its topic, as given to "focus design".',
      );
    const { path } = requireDocument(tree, designPath(tree, targets.join(' ')));
    return [
      filePart(tree, 'The design', path),
      contentPart('What deserves a design', 'reference', 'design-methodology'),
    ];
  }
  const batch = requireBatch(tree);
  const items =
    targets.length > 0
      ? targets.map((id) => requireItem(batch, id))
      : batch.batch.filter(({ status }) => status === 'completed');
  if (role === 'distiller') return flaggedCode(context, items);
  return [
    listPart(
      'The items',
      items.map(({ title, commits }) => `- ${title}${commits ? ` Its change: \`git diff ${commits}\`` : ''}`),
    ),
    // A finished todo has moved.
    ...items.flatMap(({ source, file, title, status }) =>
      source === 'todo' && file
        ? filePart(tree, title, status === 'completed' ? file.replace('/pending/', '/completed/') : file)
        : [],
    ),
  ];
}

export function focusBrief(context: ReadContext, role: Role, targets: readonly string[]): Brief {
  const { tree } = context;
  const sharing = setting(tree, 'concurrency.serial_build')
    ? ' Run no build and no test: this project allows one at a time, and others are at work.'
    : '';
  return {
    title: 'Focus work',
    parts: [
      {
        title: 'Your task',
        text: `This is no phase. Change no file, write no report and make no closing call.${sharing} ${REPLIES[role]}`,
      },
      ...work(context, role, targets),
      projectPart(tree, 'What This Is', 'Constraints'),
      ...decisionParts(tree, undefined),
    ],
  };
}
