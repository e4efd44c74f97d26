import type { Dialect } from '../hosts/host';
import { NEUTRAL, servedHost } from '../hosts/served';

const PLACEHOLDER = /\{\{(spawn|ask)\}\}/g;
const TERMINAL_NOTE = / \{\{terminal\}\}/g;
const COMMAND = /(?<![\w/.])\/pan:/g;
/** A call opens a line or a code span, or stands in quotes in a remedy. The name in mid-sentence is prose. */
const ENGINE_CALL = /(?<=^[ \t]*|[`"])pan-tools(?=[ `]|$)/gm;
const QUOTED_CALL = /"(pan-tools [^"\n]*)"(?=[\s.,;:)]|$)/g;

/** Rewrites the `pan-tools …` calls and `/pan:…` commands in our own text for the host that this engine serves. */
export function spell(text: string): string {
  return spellIn(servedHost()?.dialect ?? NEUTRAL, text);
}

export function spellIn(dialect: Dialect, text: string): string {
  const expanded = text
    .replace(PLACEHOLDER, (_, name: 'spawn' | 'ask') => dialect[name])
    .replace(TERMINAL_NOTE, () => terminalNote(dialect))
    .replace(COMMAND, () => dialect.commandPrefix);
  // Quotes around a call that holds quotes of its own would not show where it ends.
  const delimited = dialect.engine.includes('"') ? expanded.replace(QUOTED_CALL, '`$1`') : expanded;
  return delimited.replace(ENGINE_CALL, () => dialect.engine);
}

/** An engine call that runs as written in the user's own terminal. */
export function terminalCall(words: string): string {
  const { engine, engineInTerminal = engine } = servedHost()?.dialect ?? NEUTRAL;
  return `${engineInTerminal} ${words}`;
}

function terminalNote({ engineInTerminal }: Dialect): string {
  return engineInTerminal
    ? ` Their terminal may not know \`pan-tools\`, so write \`${engineInTerminal}\` in its place there.`
    : '';
}
