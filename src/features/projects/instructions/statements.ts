// An instruction file as the things that it says, and whether it says each of them flatly.
import { codeSpans, withoutCode } from '../../../text/code-spans';
import type { Span } from '../../../text/edits';
import type { Line } from '../../../text/lines';
import { type Markdown, scanMarkdown } from '../../../text/markdown';

/** Some of the file's text, and where it starts. */
export interface Piece {
  readonly text: string;
  readonly start: number;
}

/** A sentence, a row of a table, or a line of a shell example. */
export interface Statement extends Piece {
  /** Its text with the code blanked. */
  readonly words: string;
  readonly code: readonly Piece[];
  /** The headings over it, and the line that introduces its list, table or block. */
  readonly setting: string;
  /** It forbids, supposes, recalls or gives an example, so what it names need not be there. */
  readonly isHedged: boolean;
}

export interface InstructionFile {
  readonly path: string;
  readonly document: Markdown;
  readonly statements: readonly Statement[];
}

/** A claim that is false. */
export interface Untruth extends Span {
  readonly file: string;
  readonly message: string;
  /** What belongs in its place, if there is a clear trail to that. */
  readonly replacement?: string | undefined;
}

const anyOf = (words: string): RegExp =>
  new RegExp(String.raw`\b(?:${words.replaceAll(' ', '|').replaceAll('_', ' ')})(?!\w)`, 'i');
const HEDGE = anyOf(
  String.raw`not? \w+n['’]t never without avoid\w* instead rather_than if unless when whenever once until may might could would will optional\w* ` +
    String.raw`e\.g\.? eg examples? such_as like say for_instance creat\w+ add generat\w+ writ(?:es?|ten) outputs? produc(?:es?|ed) emits? sav(?:es?|ed) new ` +
    String.raw`was were used_to former\w* previous\w* old legacy deprecated remov\w+ delet\w+ renam\w+ moved replac\w+ planned future todo ` +
    String.raw`upstream sibling external another other_repo\w* consumers? downstream their`,
);
const HEDGED_HEADING = anyOf(
  String.raw`not? don['’]?ts? never avoid\w* anti-?patterns? examples? planned future todo roadmap proposed target legacy deprecated removed history change_?log recent_changes adding creating`,
);
/** A line that ends in a colon, or is all bold. */
const INTRODUCES = /[:：]\W{0,3}$|^\*\*[^*]+\*\*$/;
const TABLE_RULE = /^\s*\|[\s:|-]+$/;
const SHELL = /^(?:|bash|sh|shell|zsh|console|powershell|pwsh|text|plaintext)$/i;
const LEAVES_THE_PROJECT = /\bgit clone\b|\bcd +(?:\.\.|[~/$])/;
const OPENS_A_PART = /^\s*(?:[-*+] |\d+[.)] |\||#)/;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\d)[.!?]\s+(?=\S)|。/g;

/** Lines that wrap are one part; an item, a row or a heading begins the next. */
function partFrom({ lines, kinds }: Markdown, first: Line): Line[] {
  const part = [first];
  for (
    let next = lines[first.index + 1];
    next && kinds[next.index] === 'prose';
    next = lines[next.index + 1]
  ) {
    if (OPENS_A_PART.test(next.text) || first.text.startsWith('#')) break;
    part.push(next);
  }
  return part;
}

function sentencesOf({ text, start }: Piece, setting: string, isHedged: boolean): Statement[] {
  const blanked = withoutCode(text);
  const starts = [0, ...Array.from(blanked.matchAll(SENTENCE_END), (end) => end.index + end[0].length)];
  return starts.map((from, index) => {
    const [sentence, words] = [text.slice(from, starts[index + 1]), blanked.slice(from, starts[index + 1])];
    const code = codeSpans(sentence).map((span) => {
      const [, ticks = '', inner = ''] = /^(`+)([^]*?)\1$/.exec(sentence.slice(span.start, span.end)) ?? [];
      return { text: inner, start: start + from + span.start + ticks.length };
    });
    return {
      text: sentence,
      start: start + from,
      words,
      code,
      setting,
      isHedged: isHedged || /~~|❌/.test(words) || HEDGE.test(words),
    };
  });
}

function commandsOf(lines: readonly Line[], setting: string, isHedged: boolean): Statement[] {
  const isElsewhere = lines.some(({ text }) => LEAVES_THE_PROJECT.test(text));
  let lastComment = '';
  return lines.map(({ text, start }) => {
    const [command = '', comment = ''] = text.split(/(?:^|\s)#/);
    if (!command.trim()) lastComment = comment;
    const isDoubted = isElsewhere || HEDGED_HEADING.test(lastComment + comment);
    return {
      text,
      start,
      words: '',
      code: [{ text: command, start }],
      setting,
      isHedged: isHedged || isDoubted,
    };
  });
}

export function readInstructions(path: string, source: string): InstructionFile {
  const document = scanMarkdown(source);
  const { lines, kinds } = document;
  const sections = new Map(document.sections.map((section) => [section.heading.index, section]));
  const fences = new Map(document.fences.map((fence) => [fence.from - 1, fence]));
  const statements: Statement[][] = [];
  let headings: { level: number; title: string }[] = [];
  let introduction: Statement | undefined;
  let columns = '';
  for (let index = document.from; index < lines.length; index++) {
    const [line, section, fence] = [lines[index], sections.get(index), fences.get(index)];
    // The file's title names the project, which may well be "Todo".
    if (section && (section.level > 1 || section !== document.sections[0]))
      headings = [...headings.filter(({ level }) => level < section.level), section];
    if (kinds[index] === 'prose' && (section || !/^\s|^[-*+|] |^\d+[.)] /.test(line?.text ?? '')))
      introduction = undefined;
    const titles = headings.map(({ title }) => title).join(' / ');
    if (!line?.text.includes('|')) columns = '';
    else if (TABLE_RULE.test(lines[index + 1]?.text ?? '')) columns = line.text;
    const setting = `${titles} / ${introduction?.text ?? ''} ${columns}`;
    const isHedged = HEDGED_HEADING.test(titles) || Boolean(introduction?.isHedged);
    if (fence && SHELL.test(fence.info))
      statements.push(commandsOf(lines.slice(fence.from, fence.to), setting, isHedged));
    if (!line || kinds[index] !== 'prose') continue;
    const part = partFrom(document, line);
    const sentences = sentencesOf(
      { text: source.slice(line.start, part.at(-1)?.end), start: line.start },
      setting,
      isHedged,
    );
    statements.push(sentences);
    if (INTRODUCES.test(sentences.at(-1)?.text ?? '')) introduction = sentences.at(-1);
    index += part.length - 1;
  }
  return { path, document, statements: statements.flat() };
}

/** The matches of `pattern` in a piece. Each is the text of the pattern's last group, which must end the match. */
export function found(
  { text, start }: Piece,
  pattern: RegExp,
): (Piece & Span & { groups: (string | undefined)[] })[] {
  return Array.from(text.matchAll(pattern), (match) => {
    const [last = '', end] = [match.at(-1), start + match.index + match[0].length];
    return { text: last, start: end - last.length, end, groups: match.slice(1) };
  });
}

export function statedCode({ statements }: InstructionFile): Piece[] {
  return statements.flatMap(({ code, isHedged }) => (isHedged ? [] : code));
}
