// What the words of a requirement or a task give away about the work.
import { isProgram } from '../../evidence/changes/file-kinds';

const RISKY =
  /\b(?:auth(?:enticat|ori[sz])\w*|oauth|passwords?|credentials?|access control|(?:en|de)crypt\w*|payments?|migrat(?:e|es|ions?)|race conditions?|deadlocks?|breaking changes?)\b/i;
const OPEN_ENDED =
  /\b(?:redesign\w*|re-?architect\w*|overhaul\w*|rewrite (?:the|our) (?:whole|entire)|investigate|figure out|tbd|to be (?:decided|planned)|across the (?:code ?base|project|app))\b/i;
const CODE_SPAN = /`[^`\n]+`/g;
/** "Node.js" is a product, not a file. */
const PRODUCT = /^(?:node|next|nuxt|vue|three|d3|chart|express|react)\.js$/i;

/** A quoted name or message is not what the work is about. */
const ownWords = (text: string): string => text.replace(CODE_SPAN, '').replace(/"[^"\n]*"/g, '');

export function riskyWordIn(text: string): string | undefined {
  return RISKY.exec(ownWords(text))?.[0];
}

export function openEndedWordIn(text: string): string | undefined {
  return OPEN_ENDED.exec(ownWords(text))?.[0];
}

/** The source files inside the project that a text names. */
export function namedFiles(text: string): string[] {
  const words = text.split(/[\s`"'(),;]+/).map((word) => word.replace(/^\.\/|[.:!?]$|:\d+[.:]?$/g, ''));
  return [
    ...new Set(
      words.filter(
        (word) => /^\w[\w./-]*$/.test(word) && !word.includes('..') && isProgram(word) && !PRODUCT.test(word),
      ),
    ),
  ];
}

/** The command or function with which each piece of inline code opens: `split 10.00 3` gives "split". */
export function namedSymbols(text: string): string[] {
  const names = (text.match(CODE_SPAN) ?? []).flatMap(
    (span) => /^`([A-Za-z_][\w-]{2,})[ (`]/.exec(span)?.[1] ?? [],
  );
  return [...new Set(names)];
}

export function namesAnArtifact(text: string): boolean {
  return text.match(CODE_SPAN) !== null || namedFiles(text).length > 0;
}
