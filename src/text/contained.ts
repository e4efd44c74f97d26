import { normalized } from './lines';
import { scanMarkdown } from './markdown';

const OPENS_STRUCTURE = /^(\s*)(?=#{1,6}\s|```|~~~|<!--|<{7} )/;

/** Several lines of markdown that cannot leave their section: no heading, and no block that stays open. */
export function containedText(text: string): string {
  // The first line keeps a leading "---" from being read as frontmatter.
  const { lines, kinds } = scanMarkdown(`.\n${normalized(text).trim()}`);
  return lines
    .slice(1)
    .map((line) => (kinds[line.index] === 'prose' ? line.text.replace(OPENS_STRUCTURE, '$1\\') : line.text))
    .join('\n');
}
