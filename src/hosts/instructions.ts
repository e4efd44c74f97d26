import { asText, valueAt } from '../text/data';
import { normalized } from '../text/lines';
import { tryParse } from '../text/settings-syntax';

const FRONTMATTER = /^---\n[^]*?\n---\n/;

/** What an installed agent's or command's file tells the model, with any edits that the user has made to it. */
export function instructionsIn(path: string, source: string): string {
  const text = path.endsWith('.toml')
    ? asText(valueAt(tryParse(path, source), ['developer_instructions']))
    : normalized(source).replace(FRONTMATTER, '');
  return text?.trim() ?? '';
}
