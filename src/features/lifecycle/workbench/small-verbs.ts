import { UsageError } from '../../../error';
import { timestamp } from '../../../platform/clock';
import { slugify } from '../../../text/slug';
import { choice, withDefault, words } from '../../../verb/params';
import { projectPath } from '../../../verb/path-param';
import { defineVerb } from '../../../verb/verb';

const TIME_FORMATS = {
  full: (now: string) => now,
  date: (now: string) => now.slice(0, 10),
  filename: (now: string) => now.slice(0, 19).replaceAll(':', '-'),
};

const generateSlug = defineVerb({
  name: 'generate-slug',
  summary: 'Turn a name, in any script, into one for a file or folder',
  effect: 'read',
  tree: 'optional',
  args: { text: words('The name') },
  examples: ['generate-slug "Loans & Returns" --raw'],
  run({ text }) {
    const slug = slugify(text);
    if (slug) return { slug };
    throw new UsageError(`"${text}" has no letter or digit.`, 'Give a name with at least one.');
  },
  raw: ({ slug }) => slug,
});

const currentTimestamp = defineVerb({
  name: 'current-timestamp',
  summary: 'Print the time, in UTC',
  effect: 'read',
  tree: 'optional',
  args: { format: withDefault(choice('How to write it', ['full', 'date', 'filename']), 'full') },
  examples: ['current-timestamp date --raw'],
  run: ({ format }) => ({ timestamp: TIME_FORMATS[format](timestamp()) }),
  raw: (result) => result.timestamp,
});

const pathExists = defineVerb({
  name: 'verify-path-exists',
  summary: 'Check that a file or folder of the project exists',
  effect: 'read',
  tree: 'optional',
  args: { path: projectPath('The file or folder') },
  examples: ['verify-path-exists src/loan.js --raw'],
  run({ path }, { tree }) {
    const kind = tree.files.kind(path);
    return { exists: kind !== undefined, type: kind === 'folder' ? 'directory' : (kind ?? null) };
  },
  passes: ({ exists }) => exists,
  raw: ({ exists }) => String(exists),
});

export const verbs = [generateSlug, currentTimestamp, pathExists];
