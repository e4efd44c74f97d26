// A conversation as plain turns. Tool calls become text, since no host has another's tools.
import type { Entry, Role, ToolUse, Turn } from '../../../hosts/conversations/conversation';

export const CALL_TAG = 'earlier-tool-call';
const UNANSWERED = '(The conversation stopped here, before an answer.)';
/** Hosts take a message that opens so for a command or a note of their own, and some drop it. */
const HOST_SYNTAX = /^\s*[/?$<!]/;

/** A call whose input is text. */
export type PlainCall = ToolUse & { readonly input: string };
export type PlainEntry = Exclude<Entry, ToolUse> | PlainCall;

export function outcomeOf({ failed, exitCode }: ToolUse): string {
  if (failed === undefined) return 'no result';
  return failed ? (exitCode ? `failed, exit ${exitCode}` : 'failed') : 'ok';
}

/** Nothing in a tool's output can close its record and go on in the assistant's voice. */
function record(call: PlainCall): string {
  const inner = [`${call.name} (${outcomeOf(call)})`, call.input, call.output && `Result:\n${call.output}`]
    .filter(Boolean)
    .join('\n')
    .replace(new RegExp(`<(?=\\s*/?\\s*${CALL_TAG})`, 'gi'), '&lt;');
  return `<${CALL_TAG}>\n${inner.trimEnd()}\n</${CALL_TAG}>`;
}

function turnOf(entry: PlainEntry): Turn[] {
  if (entry.kind === 'tool') return [{ role: 'assistant', text: record(entry) }];
  if (entry.kind === 'summary')
    return [{ role: 'user', text: `Summary of the conversation so far:\n${entry.text}` }];
  if (!('text' in entry)) return [];
  const isSyntax = entry.kind === 'user' && HOST_SYNTAX.test(entry.text);
  return [{ role: entry.kind, text: isSyntax ? `Typed: ${entry.text}` : entry.text }];
}

/** Every provider accepts turns that alternate, from the user's to the assistant's. */
export function alternating(pieces: readonly Turn[]): Turn[] {
  const turns: { role: Role; text: string }[] = [];
  for (const { role, text } of pieces) {
    const last = turns.at(-1);
    if (last?.role === role) last.text += `\n\n${text}`;
    else turns.push({ role, text });
  }
  if (turns[0]?.role === 'assistant')
    turns.unshift({ role: 'user', text: '(The opening was not recorded.)' });
  if (turns.at(-1)?.role === 'user') turns.push({ role: 'assistant', text: UNANSWERED });
  return turns;
}

export const turnsOf = (entries: readonly PlainEntry[]): Turn[] => alternating(entries.flatMap(turnOf));
