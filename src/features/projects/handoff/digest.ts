// What a conversation comes to, by rules alone: the same conversation always gives the same digest.
import { resolve } from 'node:path';
import type { Entry, ToolUse } from '../../../hosts/conversations/conversation';
import { asksUser, commandOf, filesChangedBy, todosLeftBy } from '../../../hosts/conversations/tool-meaning';
import { pathWithin } from '../../../platform/files';
import { clipped } from '../../../text/columns';
import { oneLine } from '../../../text/lines';
import type { Digest } from './parcel';
import { goalInPreface } from './preface';
import { CALL_TAG, outcomeOf } from './turns';

const LIMITS = { decisions: 8, files: 40, commands: 12, open_items: 15 };
const LONGEST_REQUEST = 800;
const LONGEST_ITEM = 240;
const CHOICE =
  /\b(?:decided|decision:|agreed|settled on|chose|go(?:ing)? with|(?:let['’]s|we['’]ll|I['’]ll) (?:use|keep)|instead of|rather than)(?!\w)/i;
const RULE = /^(?:(?:please|no|and|but),? )?(?:don['’]t|do not|never|always|only|use|keep)\b/i;
const NOT_PROSE = new RegExp(`\`\`\`[^]*?(?:\`\`\`|$)|<${CALL_TAG}>[^]*?(?:</${CALL_TAG}>|$)`, 'g');
const UNTICKED = /^[ \t]*[-*] \[ \] (.+)/gm;

/** The last few that differ, each at its last place. */
const latest = (items: readonly string[], count: number): string[] =>
  [...new Set(items.toReversed())].slice(0, count).reverse();

function decisionsIn(entry: Entry): string[] {
  if (entry.kind === 'tool') return asksUser(entry) && entry.output && !entry.failed ? [entry.output] : [];
  if (!('text' in entry) || goalInPreface(entry.text)) return [];
  return entry.text
    .replace(NOT_PROSE, '\n')
    .split(/(?<=[.!?]) |\n/)
    .map((sentence) => sentence.trim().replace(/^[-*] /, ''))
    .filter(
      (sentence) =>
        !sentence.endsWith('?') && (CHOICE.test(sentence) || (entry.kind === 'user' && RULE.test(sentence))),
    )
    .map((sentence) => `(${entry.kind}) ${sentence}`);
}

/** Each command with how it last ended. */
function commandsIn(calls: readonly ToolUse[]): string[] {
  const lastRuns = new Map(calls.map((call) => [commandOf(call), call]));
  return calls.flatMap((call) => {
    const command = commandOf(call);
    return command && lastRuns.get(command) === call ? `(${outcomeOf(call)}) ${command}` : [];
  });
}

function openItemsIn(entries: readonly Entry[], calls: readonly ToolUse[]): string[] {
  const last = entries.findLast((entry) => entry.kind === 'tool' || 'text' in entry);
  const closing = last?.kind === 'assistant' ? last.text.replace(NOT_PROSE, '\n').trim() : '';
  return [
    ...(calls.map(todosLeftBy).findLast(Boolean) ?? []),
    ...[...closing.matchAll(UNTICKED)].map(([, item = '']) => item),
    ...(closing.endsWith('?') ? [`Asked, and not answered: ${closing.split(/(?<=[.!?]) |\n/).at(-1)}`] : []),
    ...(last?.kind === 'assistant' ? [] : ['The latest request was not finished.']),
  ];
}

export interface Setting {
  readonly projectDir: string;
  /** Where the conversation's relative paths start. */
  readonly startDir: string;
  readonly position: readonly string[];
  /** Takes the secrets out of a text, which must happen before it is cut short. */
  readonly scrub: (text: string) => string;
}

export function digestOf(
  entries: readonly Entry[],
  { projectDir, startDir, position, scrub }: Setting,
): Digest {
  const fitted = (items: readonly string[], width = LONGEST_ITEM): string[] =>
    items.map((item) => clipped(oneLine(scrub(item)), width));
  const calls = entries.filter((entry) => entry.kind === 'tool');
  const requests = entries.flatMap((entry) =>
    entry.kind === 'user' ? (goalInPreface(entry.text) ?? entry.text) : [],
  );
  const changed = calls
    .filter(({ failed }) => failed === false)
    .flatMap(filesChangedBy)
    .map((path) => pathWithin(projectDir, resolve(startDir, path)) ?? path);
  const files = latest(changed, Infinity);
  const unnamed = files.length > LIMITS.files ? [`and ${files.length - LIMITS.files} earlier`] : [];
  return {
    goal: fitted(requests.slice(0, 1), LONGEST_REQUEST),
    latest_request: fitted(requests.slice(1).slice(-1), LONGEST_REQUEST),
    // A sentence cut from a text can lose what marks a secret in it, so the text is scrubbed whole.
    decisions: fitted(
      latest(
        entries.flatMap((entry) =>
          decisionsIn('text' in entry ? { ...entry, text: scrub(entry.text) } : entry),
        ),
        LIMITS.decisions,
      ),
    ),
    files: fitted([...files.slice(-LIMITS.files), ...unnamed]),
    commands: fitted(commandsIn(calls).slice(-LIMITS.commands)),
    open_items: fitted(latest(openItemsIn(entries, calls), LIMITS.open_items)),
    position: fitted(position),
  };
}
