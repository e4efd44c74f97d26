import { posix } from 'node:path';
import type { KeyLink } from '../../../planning/plan';
import type { Place } from '../../../platform/environment';
import { withinTime } from '../../../platform/time-limit';
import { languageOf, scanSource } from '../../../text/source-code';
import { leadingPath, pathsNamed, readWhole } from './project-files';

export interface LinkCheck {
  readonly from: string;
  readonly to: string;
  readonly via: string;
  readonly verified: boolean;
  /** False for a link that is written so that no program can check it. */
  readonly checked: boolean;
  readonly detail: string;
}

const PATTERN_TIME_MS = 2000;

export function checkKeyLink(project: Place, { from, to, via = '', pattern }: KeyLink): LinkCheck {
  const answer = (verified: boolean, detail: string, checked = true): LinkCheck => ({
    from,
    to,
    via,
    verified,
    checked,
    detail,
  });
  const sources = pathsNamed(project, from).flatMap((path) => codeOf(project, path) ?? []);
  if (sources.length === 0)
    return leadingPath(from)
      ? answer(false, 'Source file not found')
      : answer(false, '"from" names no file', false);
  const targets = pathsNamed(project, to);
  const refersToTarget = sources.some(({ code }) =>
    (targets.length > 0 ? targets : [to]).some((target) => mentions(code, target)),
  );
  if (!pattern) {
    if (targets.length === 0 && leadingPath(to)) return answer(false, 'Target file not found');
    if (refersToTarget) return answer(true, 'Target referenced in source');
    // Files of one package use each other without an import.
    const needsImport =
      targets.length > 0 && sources.every(({ path }) => /^(?:js|python)$/.test(languageOf(path) ?? ''));
    return answer(
      false,
      needsImport ? 'Target not referenced in source' : 'It has no pattern to look for',
      needsImport,
    );
  }
  const found = withinTime(PATTERN_TIME_MS, () => {
    if (sources.some((source) => matches(source, pattern))) return 'source';
    // The target defines what the pattern names, so a match there says nothing unless the source uses it.
    const others = refersToTarget ? targets.flatMap((path) => codeOf(project, path) ?? []) : [];
    return others.some((target) => matches(target, pattern)) ? 'target' : 'neither';
  });
  if (!found) return answer(false, `Pattern "${pattern}" takes too long to match; simplify it`);
  return found === 'neither'
    ? answer(false, `Pattern "${pattern}" not found in the code of the source`)
    : answer(true, `Pattern found in ${found}`);
}

interface Code {
  readonly path: string;
  /** Without comments. */
  readonly code: string;
  /** Without the insides of strings either. */
  readonly bare: string;
}

function codeOf(project: Place, path: string): Code | undefined {
  const [text, language] = [readWhole(project, path), languageOf(path)];
  if (text === undefined) return undefined;
  const source = language && scanSource(text, language);
  return { path, code: source?.uncommented ?? text, bare: source?.bare ?? text };
}

function matches({ code, bare }: Code, pattern: string): boolean {
  const expression = compiledPattern(pattern);
  if (!expression) return code.includes(pattern);
  // A call that is only quoted in a message is no call. A template may hold a page's script, though.
  const isQuotedCall = ({ 0: text, index }: RegExpExecArray): boolean =>
    /^[\w$]+\.[\w$.]+\($/.test(text) &&
    bare[index] === ' ' &&
    /['"]/.test(code.charAt(bare.lastIndexOf('"', index)));
  for (const match of code.matchAll(expression)) if (!isQuotedCall(match)) return true;
  return false;
}

/** Undefined for text such as `lend(`, which is then looked for as it stands. */
export function compiledPattern(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern.replace(/^\(\?i\)/, ''), pattern.startsWith('(?i)') ? 'gmi' : 'gm');
  } catch {
    return undefined;
  }
}

/** As an import or an address would name it: by its stem, or by its folder's if it is that folder's entry. */
function mentions(code: string, target: string): boolean {
  const { name, dir } = posix.parse(target);
  const stem = /^(?:index|mod|__init__|route)$/.test(name) && dir ? posix.basename(dir) : name;
  const escaped = stem.replace(/[^\w]/g, '\\$&');
  return (
    stem !== '' &&
    new RegExp(
      String.raw`[/'"]${escaped}(?:\.\w+)?['"/?\x60]|^[ \t]*(?:from|import|use|mod)\b.*\b${escaped}\b`,
      'm',
    ).test(code)
  );
}
