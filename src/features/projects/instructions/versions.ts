// Major versions that an instruction file states, against those that the project declares.
import { unlessDamaged } from '../../../error';
import { asText, valueAt } from '../../../text/data';
import { groupBy } from '../../../text/groups';
import { tryParse } from '../../../text/settings-syntax';
import { manifestOf, partsAt, partsOf } from '../stack/stack';
import type { Ground } from './ground';
import { found, type InstructionFile, type Untruth } from './statements';

/** By the name that prose uses. Any package's name would not do: "Next 3 steps" and "Open 2 files" name none. */
const PACKAGES: Readonly<Record<string, string>> = {
  'Node.js': 'node',
  Node: 'node',
  'Next.js': 'next',
  'Vue.js': 'vue',
  SvelteKit: '@sveltejs/kit',
  Angular: '@angular/core',
  NestJS: '@nestjs/core',
  'Tailwind CSS': 'tailwindcss',
  TailwindCSS: 'tailwindcss',
  Tailwind: 'tailwindcss',
  'Expo SDK': 'expo',
  Laravel: 'laravel/framework',
  ...Object.fromEntries(
    'React Vue Nuxt Svelte Astro Express Fastify Electron Vite Vitest Jest Webpack Prisma TypeScript ESLint Zod Django Flask Pydantic SQLAlchemy Rails'
      .split(' ')
      .map((name) => [name, name.toLowerCase()]),
  ),
};
const VERSION = new RegExp(
  String.raw`(?<![\w-])(${Object.keys(PACKAGES).join('|').replaceAll('.', '\\.')})\*{0,2} \(?\*{0,2}v?(\d{1,2})(?=(?:\.(?:\d+|x)){0,2}(?![\w%/–-]|[.,]\w| (?:or|and|to) v?\d))`,
  'g',
);
/** These speak of a version without saying that it is the one in use. */
const OF_ANOTHER_VERSION =
  /\b(?:migrat|upgrad|support|compatib|introduc|deprecat)|\b(?:since|from|before|after|until|features?|syntax|style|conventions?|patterns?|later|newer|higher|above|least|minimum|CI)\b/i;
/** In "React 18 hooks" and "Zod 4 is blocked", the version only tells which thing is meant. */
const QUALIFIES =
  /^[.\dx]*\** (?!(?:and|with|for|on|in|as|via|using|app|application|project|monorepo|frontend|backend)\b)[a-z]/;

interface Declared {
  readonly range: string;
  readonly file: string;
}

function declaredVersions(ground: Ground, parts = partsOf(ground.files)): Map<string, Declared[]> {
  const engines = ground.named(/^package\.json$/).flatMap((file) => {
    const range = asText(valueAt(tryParse(file, ground.text(file)), ['engines', 'node']));
    return range ? { name: 'node', range, file } : [];
  });
  const pinned = ground
    .named(/^\.(?:nvmrc|node-version)$/)
    .map((file) => ({ name: 'node', range: ground.text(file).trim(), file }));
  const required = parts.flatMap((part) => unlessDamaged(() => manifestOf(part).requirements) ?? []);
  return groupBy([...pinned, ...engines, ...required], ({ name }) => name);
}

/** The least and the greatest major version that a range allows. One that is not understood allows all. */
function majorsOf(range: string): [number, number] {
  const [, sign, major] = /^(\^|~[>=]?|==?|>=?|v?) ?(\d+)(?:\.[\w*.-]+)?$/.exec(range.trim()) ?? [];
  return major ? [Number(major), sign?.startsWith('>') ? Infinity : Number(major)] : [0, Infinity];
}

/** "React 18" for each well-known package that the project holds to one major version. */
export function statedVersions(ground: Ground): string[] {
  const names = new Map(
    Object.entries(PACKAGES)
      .reverse()
      .map(([name, id]) => [id, name]),
  );
  return [...declaredVersions(ground)].flatMap(([id, declared]) => {
    const [major, ...others] = new Set(declared.flatMap(({ range }) => majorsOf(range)));
    return names.has(id) && major && others.length === 0 ? `${names.get(id)} ${major}` : [];
  });
}

export function falseVersions(files: readonly InstructionFile[], ground: Ground): Untruth[] {
  const versions = declaredVersions(ground);
  // A package at any depth can make a claim true. Only the product's own can make it false.
  const anywhere = declaredVersions(ground, partsAt(ground.files, ground.paths));
  return files.flatMap(({ path, statements, document }) =>
    statements
      .filter(({ isHedged, words, setting }) => !isHedged && !OF_ANOTHER_VERSION.test(`${setting} ${words}`))
      .flatMap(({ words, start }) => found({ text: words, start }, VERSION))
      .flatMap(({ text: major, start, end, groups: [name = ''] }) => {
        const [id = '', after] = [PACKAGES[name], document.source.slice(end, end + 30)];
        const isFloor = /^[.\dx]*\**\+/.test(after);
        const allows = ({ range }: Declared): boolean => {
          const [least, greatest] = majorsOf(range);
          return Number(major) <= greatest && (isFloor || Number(major) >= least);
        };
        const [first] = versions.get(id) ?? [];
        return first &&
          !QUALIFIES.test(after) &&
          ![versions, anywhere].some((all) => all.get(id)?.some(allows))
          ? {
              file: path,
              start,
              end,
              message: `It says ${name} ${major}, and ${first.file} says ${first.range}.`,
            }
          : [];
      }),
  );
}
