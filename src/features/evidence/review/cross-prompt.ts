// What the reviewer on another host is told. It has no shell, so the change itself goes with it.
import { readContent } from '../../../content/library';
import type { Phase } from '../../../planning/phases';
import { unifiedDiff } from '../../../text/diff';
import type { ReadContext } from '../../../verb/context';
import { findSecrets, isSecretFile } from '../../repo/secrets';
import { textsAt, workingText } from '../changes/texts';
import { isOpen, phaseFindings } from '../findings/ledger';
import { describeIntent, type ReviewScope } from './scope';

export const CROSS_REVIEWER = 'pan-cross-reviewer';
const MAX_DIFF_BYTES = 150_000;

export interface CrossPrompt {
  readonly prompt: string;
  /** Files that hold something shaped like a secret, and are not sent. */
  readonly withheld: string[];
}

export function crossPrompt(context: ReadContext, phase: Phase, scope: ReviewScope): CrossPrompt {
  const paths = [...scope.files, ...scope.deleted];
  const before = scope.base ? textsAt(context.project, scope.base, paths) : new Map<string, string>();
  const [diffs, tooLong, withheld] = [[] as string[], [] as string[], [] as string[]];
  let room = MAX_DIFF_BYTES;
  for (const path of paths) {
    const diff = unifiedDiff(path, before.get(path), workingText(context.project, path));
    if (isSecretFile(path) || findSecrets(diff).length > 0) withheld.push(path);
    else if (diff.includes('\0')) continue;
    else if (!diff.includes('@@') || Buffer.byteLength(diff) > room) tooLong.push(path);
    else {
      diffs.push(diff);
      room -= Buffer.byteLength(diff);
    }
  }
  const earlier = phaseFindings(context.tree, phase).findings.filter(
    (finding) => finding.agent === CROSS_REVIEWER && isOpen(finding),
  );
  const parts = {
    [`What phase ${phase.padded} (${phase.name}) is meant to do`]: describeIntent(scope.intent),
    'Your earlier findings': earlier
      .map(({ id, where, summary }) => `- ${id} ${where ?? ''}: ${summary}`)
      .join('\n'),
    'Changed too, and not shown below: read them yourself': tooLong.join('\n'),
    'Changed too, and not to be opened: they may hold secrets': withheld.join('\n'),
    'The change, to the end of this message': diffs.join(''),
  };
  const sections = Object.entries(parts).flatMap(([title, text]) => (text ? `## ${title}\n\n${text}` : []));
  return {
    prompt: [readContent('reference', 'cross-family-review').trim(), ...sections].join('\n\n'),
    withheld,
  };
}
