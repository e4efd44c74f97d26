// Two ways in which documents go out of date unnoticed: counts, and calls that no longer parse.
import { PanError } from '../../../error';
import { codeSpans, withoutCode } from '../../../text/code-spans';
import type { Located } from '../../../text/located';
import { type Markdown, proseLines } from '../../../text/markdown';
import { splitShellWords } from '../../../text/shell-words';
import { closest, didYouMean } from '../../../text/suggest';
import { findVerb, type VerbSource } from '../../../verb/lookup';
import { flagName, flagsOf, GLOBAL_FLAGS } from '../../../verb/signature';

export interface ProseViolation extends Located {
  /** The words at fault. */
  readonly match: string;
}

const INVENTORY =
  /(?<![\w.,#$/-])\d{1,3}(?:,\d{3})*\d*\+? (?:(?:unit|slash|core|passing|speciali[sz]ed|built-in|CLI|MCP) )?(?:tests|test (?:files|suites|cases)|commands|subcommands|verbs|agents|workflows|modules|hooks|templates|ADRs)\b/gi;
/** A limit or a rate is a rule of the product, not a tally of it. */
const BOUND =
  /\b(?:up to|at (?:most|least|a time|once)|(?:more|fewer|less) than|over|under|every|first|last|max(?:imum)?|limit of)\W{1,3}$/i;
/** These tell of a moment, so their counts stay true. */
const HISTORY = /(?:^|\/)(?:(?:changelog|history|release-notes)[^/]*$|(?:decisions|adrs?|archive|specs)\/)/i;

export function driftingCounts(file: string, document: Markdown): ProseViolation[] {
  return (HISTORY.test(file) ? [] : proseLines(document)).flatMap(({ text, index }) => {
    const prose = withoutCode(text);
    return [...prose.matchAll(INVENTORY)]
      .filter((found) => !BOUND.test(prose.slice(Math.max(found.index - 20, 0), found.index)))
      .map(([match]) => ({
        file,
        line: index + 1,
        match,
        message: `"${match}" will go out of date. Leave the number out, or generate it.`,
      }));
  });
}

const CALL = /(?:^|[\s/$(])pan-tools(?:\.cjs)?["']? +(.*)/;
const CALL_END = /\s(?:[|>#]|&&|2>)|[;)]/;

export function unknownCalls(file: string, { lines, kinds }: Markdown, verbs: VerbSource): ProseViolation[] {
  return lines.flatMap(({ text, index }) => {
    if (!text.includes('pan-tools')) return [];
    const spans =
      kinds[index] === 'prose'
        ? codeSpans(text).map(({ start, end }) => text.slice(start, end).replaceAll('`', ''))
        : [];
    let continued = text;
    for (let next = index + 1; kinds[next] === 'fence' && continued.endsWith('\\'); next++)
      continued = `${continued.slice(0, -1)} ${lines[next]?.text}`;
    return (kinds[index] === 'fence' ? [continued] : spans)
      .flatMap((code) => CALL.exec(code)?.[1] ?? [])
      .flatMap((call) => callFaults(call, verbs).map((fault) => ({ file, line: index + 1, ...fault })));
  });
}

/** Documents shorten calls and put placeholders in them, so only the verb and the names of its flags are judged. */
function callFaults(call: string, verbs: VerbSource): Pick<ProseViolation, 'match' | 'message'>[] {
  const [own = ''] = call.replace(/"[^"]*"|'[^']*'/g, 'TEXT').split(CALL_END);
  const words = splitShellWords(own.replace(/[[\]]/g, ''));
  const isWord = (word: string | undefined): boolean => /^[a-z][a-z-]*$/.test(word ?? '');
  if (!isWord(words[0])) return [];
  try {
    const { verb } = findVerb(verbs, words);
    const known = Object.keys({ ...GLOBAL_FLAGS, ...flagsOf(verb) }).map(flagName);
    const typed = verb.openFlags ? [] : words.flatMap((word) => word.match(/(?<![\w-])--[a-z][\w-]*/g) ?? []);
    return typed
      .filter((flag) => !known.includes(flag))
      .map((match) => {
        const meant = closest(match, known);
        return {
          match,
          message: `"${verb.name}" has no flag ${match}.${didYouMean(meant)}`,
        };
      });
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    const namesAGroup = !isWord(words[1]) && [...verbs.startingWith(words[0] ?? '')].flat().length > 0;
    return namesAGroup ? [] : [{ match: words.slice(0, 2).join(' '), message: error.message }];
  }
}
