// The section of an instruction file that is derived from the manifests. It holds no date and no count, so it
// changes only when the project does.
import { PanError } from '../../../error';
import { hasBlock, withBlock } from '../../../install/blocks';
import { oneLine } from '../../../text/lines';
import { shellWord } from '../../../text/shell-words';
import { readStack } from '../stack/stack';
import type { Ground } from './ground';
import { exampleFiles } from './variables';
import { statedVersions } from './versions';

const BLOCK = 'PAN FACTS';
/** Every request to the model carries the block. */
const MAX_COMMANDS = 20;

function factsText(ground: Ground): string {
  const { languages, frameworks, commands, problems } = readStack(ground.files);
  if (problems[0])
    throw new PanError('broken_manifest', problems[0], { remedy: 'Mend that file, then run this again.' });
  const versions = statedVersions(ground).sort();
  const unversioned = [...languages, ...frameworks].filter(
    (name) => !versions.some((stated) => stated.startsWith(`${name} `)),
  );
  const quoted = (text: string): string => `\`${oneLine(text).replaceAll('`', "'")}\``;
  const list = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`- ${label}: ${items.join(', ')}`] : [];
  // An ignored folder is on one person's machine only, and would make the block differ between clones.
  const shared = commands.filter(({ dir }) => !dir || !ground.mayBeAbsent(dir)).slice(0, MAX_COMMANDS);
  return [
    '## Project facts',
    '',
    '`pan-tools md sync` writes this section from the manifests, and replaces any edit to it.',
    '',
    ...list('Stack', [...unversioned, ...versions]),
    ...shared.map(
      ({ purpose, command, dir }) =>
        `- To ${purpose}: ${quoted(dir ? `cd ${shellWord(dir)} && ${command}` : command)}`,
    ),
    ...list('Environment variables', exampleFiles(ground).slice(0, 5).map(quoted)),
  ]
    .join('\n')
    .trimEnd();
}

/** The errors about markers do not know the file's name. */
function naming<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof PanError)) throw error;
    throw new PanError(error.code, `In ${path}, ${error.message}.`, {
      remedy: 'Mend that, then run this again.',
    });
  }
}

export function hasFacts(path: string, source: string): boolean {
  return naming(path, () => hasBlock('.md', source, BLOCK));
}

export function withFacts(path: string, source: string, ground: Ground): string {
  const text = factsText(ground);
  return naming(path, () => withBlock('.md', source, text, BLOCK));
}
