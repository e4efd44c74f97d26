// Code that stands in for work that was not done. Pure.
import {
  type Block,
  blocksAround,
  codeIn,
  functionName,
  type Outline,
  outlineSource,
} from '../../../text/code-outline';
import type { Span } from '../../../text/edits';
import { type Language, spansWithin } from '../../../text/source-code';

export interface Stub {
  readonly line: number;
  readonly marker: 'not_implemented' | 'placeholder' | 'todo';
  /** Only `high` blocks: a note for later in code that works is no stub. */
  readonly severity: 'high' | 'low';
  readonly text: string;
  /** The function that it is in, by which it is known after a move. */
  readonly within: string;
}

const UNFINISHED =
  /\b(?:not[ _-]?(?:yet[ _-])?implemented|unimplemented|to be implemented|implement (?:me|this|later)|coming soon)\b|^\W{0,3}(?:(?:todo|tbd|fixme|wip|nyi|stub|placeholder)\W{0,3}(?:$|implement)|(?:tbd|fixme|wip|nyi|stub|placeholder)\W{0,3}[:-] )/i;
/** In small letters it may be what the program is about, as in "todo: not found". */
const LEFT_FOR_LATER = /^\W{0,3}TODO\W{0,3}[:-] /;
const RAISING = /\b(?:throw|raise|reject|panic!?|unreachable!|errors\.New|fmt\.Errorf|Err|error)\b/g;
const BY_NAME =
  /\b(?:(?:throw +(?:new +)?|raise +)(?:\w+\.)*(?:Not(?:Yet)?Implemented|Unimplemented)\w*|todo!|unimplemented!|TODO(?=\())/g;
const NOTE =
  /(?<![\w.])(?:TODO|FIXME|XXX|HACK|TBD)\b|^\W{0,6}(?:fixme\b|todo\b(?! (?:lists?|items?|ids?|is|was|not)\b))/;
const ADMISSION =
  /^\W{0,6}(?:(?:todo|fixme)\b\W{0,4}(?:\w+\W{1,4})??implement(?: (?:me|this|it|later))?\W*$|(?:stub|(?:stub|placeholder) implementation)\W*$|not (?:yet )?implemented(?: yet)?\W*$)/i;
const STAND_IN =
  /\b(?:stub(?:bed)?|placeholder|not (?:yet )?implemented|implement (?:me|this|later)|hard-?coded for now)\b/i;
const TRIVIAL_BODY =
  /^(?:"(?: *)";?)?(?:pass|\.\.\.|(?:return)?(?:null|nil|None|undefined|true|false|True|False|-?\d+|""|\[\]|\{\}|,|Ok\(\(\)\)|Promise\.resolve\(\)|Vec::new\(\))*;?)$/;
const LEFT_TO_SUBCLASSES = /\b(?:sub-?class|abstract|overrid|derived|child class)/i;

/** At the top level, taking an argument that it does nothing with, and without a comment that says why. */
const EMPTY_FUNCTION =
  /^(?:export )?(?:async )?(?:function|def) ([\w$]+)\([a-z][^()]{0,200}\)(?:(?:: [\w<>]+)? \{\s*\}|(?: -> \w+)?:\s+pass$(?!\n+[ \t]))/gm;
const EMPTY_ARROW = /^export const ([\w$]+) = (?:async )?\([a-z][^()]{0,200}\)(?:: [\w<>]+)? => \{\s*\}/gm;
const IDLE_BY_DESIGN = /^_|^on[A-Z_]|no_?op|nothing|ignore|discard|silent/i;
/** Most files have none, and need no closer look. */
const ANY_SIGN =
  /implement|todo|fixme|xxx|hack|tbd|wip|nyi|stub|placeholder|coming soon|for now|[\w)>] \{\s*\}|\bpass$/im;

export function findStubs(text: string, language: Language): Stub[] {
  if (!ANY_SIGN.test(text)) return [];
  const outline = outlineSource(text, language);
  const lines = text.split('\n');
  const stubs = new Map<number, Stub>();
  const add = (offset: number, marker: Stub['marker'], severity: Stub['severity']): void => {
    const [line, around] = [outline.lineAt(offset), blocksAround(outline, offset)];
    if (stubs.has(line) || isInRustTests(outline, around)) return;
    const within = around.map(functionName).find(Boolean) ?? '';
    stubs.set(line, {
      line,
      marker,
      severity,
      within,
      text: (lines[line - 1] ?? '').slice(0, 400).trim().slice(0, 160),
    });
  };

  for (const { index, 0: name } of outline.bare.matchAll(BY_NAME)) {
    // Go's context.TODO() is a value.
    if (outline.bare[index - 1] !== '.' && (name !== 'TODO' || language === 'java'))
      add(index, 'not_implemented', isAbstract(outline, index) ? 'low' : 'high');
  }
  for (const { index, 0: word } of outline.bare.matchAll(RAISING)) {
    // `error` raises only in Kotlin, and as the key of an answer.
    if (word === 'error' && !/^(?:\(|:)/.test(outline.bare.slice(index + 5, index + 6))) continue;
    if (saysUnfinished(outline, index))
      add(index, 'not_implemented', isAbstract(outline, index) ? 'low' : 'high');
  }
  for (const { index } of outline.bare.matchAll(/\breturn\s*"/g)) {
    const [block] = blocksAround(outline, index);
    const isAll =
      block &&
      functionName(block) &&
      outline.bare.slice(block.start, Math.min(index, block.start + 400)).trim() === '' &&
      /^return\s*"\s*";?\s*$/.test(outline.bare.slice(index, Math.min(block.end, index + 400)));
    if (isAll && /implemented/i.test(codeIn(outline, block)) && saysUnfinished(outline, index))
      add(index, 'placeholder', 'high');
  }
  for (const comment of outline.comments) {
    const words = text.slice(comment.start, Math.min(comment.end, comment.start + 400));
    if (!NOTE.test(words) && !STAND_IN.test(words)) continue;
    const [block] = blocksAround(outline, comment.start);
    const body =
      block && block.end - block.start < 2000 && isFunction(block)
        ? outline.bare.slice(block.start, block.end).replace(/\s/g, '')
        : undefined;
    const isHollow =
      body !== undefined &&
      (TRIVIAL_BODY.test(body) || (/implement/i.test(words) && /^return[\w$]+;?$/.test(body)));
    if (isHollow || ADMISSION.test(words)) add(comment.start, 'placeholder', 'high');
    else if (NOTE.test(words)) add(comment.start, 'todo', 'low');
  }
  for (const { index, 1: name = '' } of [...text.matchAll(EMPTY_FUNCTION), ...text.matchAll(EMPTY_ARROW)])
    if (
      outline.bare[index] === text[index] &&
      !IDLE_BY_DESIGN.test(name) &&
      !/@\w+.*\n$/.test(text.slice(Math.max(index - 80, 0), index))
    )
      add(index, 'placeholder', 'high');
  return [...stubs.values()].sort((a, b) => a.line - b.line);
}

function isFunction(block: Block): boolean {
  return functionName(block) !== undefined || block.header.endsWith('=>');
}

/** Whether the first string of the statement at `offset` says that the work is not done. */
function saysUnfinished(outline: Outline, offset: number): boolean {
  const lead = /^[\w$.!: ]{0,80}(?:\(\s{0,40}(?:new )?[\w$.!: ]{0,40}){0,3}(?=")/.exec(
    outline.bare.slice(offset, offset + 240),
  )?.[0];
  const at: Span = { start: offset + (lead?.length ?? 0), end: offset + (lead?.length ?? -1) + 1 };
  const [message] = spansWithin(outline.strings, at);
  const words = message
    ? outline.text.slice(message.start + 1, Math.min(message.end - 1, message.start + 400))
    : '';
  return UNFINISHED.test(words) || LEFT_FOR_LATER.test(words);
}

/** A method that a base class leaves to others is finished as it is. */
function isAbstract(outline: Outline, offset: number): boolean {
  const [method, owner] = blocksAround(outline, offset);
  if (!method) return false;
  const surroundings = outline.text
    .slice(Math.max(method.headerStart - 60, 0), Math.min(method.end, offset + 200))
    .slice(0, 2000);
  const isInBaseClass =
    /\b(?:ABC(?:Meta)?|Protocol|abstract class|class (?:Base|Abstract)\w*|class \w+Base)\b/.test(
      owner?.header ?? '',
    );
  const name = /\bclass (\w+)/.exec(owner?.header ?? '')?.[1];
  const isExtended =
    name !== undefined &&
    outline.bare.includes(outline.language === 'python' ? `(${name}):` : `extends ${name} `);
  return (
    isInBaseClass ||
    isExtended ||
    (/\bclass\b/.test(owner?.header ?? '') &&
      LEFT_TO_SUBCLASSES.test(surroundings.replace(/@Override|\boverride /g, '')))
  );
}

function isInRustTests({ language }: Outline, around: readonly Block[]): boolean {
  return language === 'rust' && around.some(({ header }) => /\bmod tests?$/.test(header));
}
