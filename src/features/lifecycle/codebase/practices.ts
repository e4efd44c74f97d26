// Signs of care that a program can count. Each check says what it saw, so that a reader can weigh it.
import { posix } from 'node:path';
import { groupBy } from '../../../text/groups';
import { languageOf, scanSource, type SourceCode } from '../../../text/source-code';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { fileText, type ProjectFile } from './files';

interface Check {
  readonly category: 'error_handling' | 'testing' | 'naming' | 'security' | 'maintainability';
  readonly check: string;
  /** From 0 to 1. */
  readonly share: number;
  readonly found: string;
  readonly examples: readonly string[];
}

const MAX_EXAMPLES = 5;
const LONG_FILE_LINES = 500;
/** A smell in one file of five takes the whole of that check's mark. */
const SMELL_WEIGHT = 5;
/** A test file for every three source files earns the whole mark. */
const SOURCES_PER_TEST = 3;

/** `view` is the text that is searched: a comment may excuse an empty handler, but cannot call `eval`. */
const SMELLS: readonly (readonly [
  Check['category'],
  check: string,
  view: 'text' | 'bare' | 'uncommented',
  RegExp,
])[] = [
  [
    'error_handling',
    'No error is swallowed without a word',
    'text',
    /\bcatch\s*(?:\([^()]{0,200}\))?\s*\{\s*\}|\.catch\(\s*\(\w*\)\s*=>\s*\{\s*\}\s*\)|\bexcept(?: (?:Base)?Exception)?:\s*pass\s*$/m,
  ],
  [
    'error_handling',
    'Handlers name the errors that they expect',
    'bare',
    /\bexcept\s*:|\brescue Exception\b|\bcatch \(Throwable\b/,
  ],
  [
    'security',
    'No text is run as code',
    'bare',
    /(?<![\w.$])eval\s*\(|\bnew Function\s*\(|\bshell\s*=\s*True\b/,
  ],
  [
    'security',
    'Certificates are checked',
    'bare',
    /\b(?:rejectUnauthorized:\s*false|verify\s*=\s*False|InsecureSkipVerify:\s*true)\b/,
  ],
  [
    'security',
    'Queries are not put together from text',
    'uncommented',
    /\b(?:query|execute)\(\s*(?:`(?:SELECT|INSERT|UPDATE|DELETE)\b[^`]{0,500}\$\{|f["'](?:SELECT|INSERT|UPDATE|DELETE)\b|"(?:SELECT|INSERT|UPDATE|DELETE)\b[^"]{0,500}"\s*[+%])/i,
  ],
];

const FIXTURES: readonly (readonly [Check['category'], check: string, RegExp])[] = [
  [
    'testing',
    'A CI service is set up',
    /^(?:\.github\/workflows\/|\.gitlab-ci\.yml|\.circleci\/|\.ci\/|Jenkinsfile|azure-pipelines\.yml)/,
  ],
  ['maintainability', 'There is a README', /^README/i],
  [
    'maintainability',
    'A linter or formatter is set up',
    /(?:^|\/)(?:\.?(?:eslint|oxlint|oxfmt|prettier|biome|ruff|flake8|pylint|golangci|rustfmt|clippy|rubocop|clang-format|checkstyle|pre-commit)[^/]*|\.editorconfig|go\.mod|Cargo\.toml)$/,
  ],
];

const NAME_STYLES: readonly (readonly [string, RegExp])[] = [
  ['kebab-case', /^[a-z\d]+(?:-[a-z\d]+)+$/],
  ['snake_case', /^[a-z\d]+(?:_[a-z\d]+)+$/],
  ['camelCase', /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/],
];

export interface Practices {
  /** From 0 to 10. Null for a project without source files. */
  readonly score: number | null;
  readonly categories: Readonly<Record<string, { score: number; checks: readonly object[] }>>;
}

export function surveyPractices(context: ReadContext, files: readonly ProjectFile[]): Practices {
  const [sources = [], tests = []] = [false, true].map((wanted) =>
    files.filter(({ language, isTest }) => language && isTest === wanted),
  );
  if (sources.length === 0) return { score: null, categories: {} };
  const checks: Check[] = [
    ...readSources(context, sources, tests.length),
    namingCheck(sources),
    ...FIXTURES.map(([category, check, pattern]) => {
      const found = files.find(({ path }) => pattern.test(path))?.path;
      return { category, check, share: found ? 1 : 0, found: found ?? 'none', examples: [] };
    }),
  ];
  const categories = [...groupBy(checks, ({ category }) => category)].map(([name, own]) => {
    const listed = own.map(({ check, share, found, examples }) => ({
      check,
      ok: share === 1,
      found,
      examples: examples.slice(0, MAX_EXAMPLES),
    }));
    return [name, { score: mean(own.map(({ share }) => share * 10)), checks: listed }] as const;
  });
  return {
    score: mean(categories.map(([, { score }]) => score)),
    categories: Object.fromEntries(categories),
  };
}

function mean(scores: readonly number[]): number {
  return Math.round((scores.reduce((sum, score) => sum + score, 0) / scores.length) * 10) / 10;
}

function smellIn(code: SourceCode, [, , view, pattern]: (typeof SMELLS)[number]): number | undefined {
  const found = [...code[view].matchAll(new RegExp(pattern, `${pattern.flags}g`))];
  const real = found.find(({ index }) => code.bare[index] === code.text[index]);
  return real && code.lineAt(real.index);
}

function readSources(context: ReadContext, sources: readonly ProjectFile[], testFiles: number): Check[] {
  const places = SMELLS.map((): string[] => []);
  const long: string[] = [];
  let tested = testFiles;
  for (const { path, language } of sources) {
    const code = scanSource(fileText(context, path), languageOf(path) ?? 'script');
    if (code.lineAt(code.text.length) > LONG_FILE_LINES) long.push(path);
    if (language === 'rust' && code.bare.includes('#[test]')) tested++;
    SMELLS.forEach((smell, index) => {
      const line = smellIn(code, smell);
      if (line) places[index]?.push(`${path}:${line}`);
    });
  }
  const ofAll = `of ${counted(sources.length, 'source file')}`;
  const rarity = (category: Check['category'], check: string, examples: readonly string[] = []): Check => ({
    category,
    check,
    share: Math.max(0, 1 - (SMELL_WEIGHT * examples.length) / sources.length),
    found: `${examples.length === 0 ? 'so in all' : `not so in ${examples.length}`} ${ofAll}`,
    examples,
  });
  return [
    ...SMELLS.map(([category, check], index) => rarity(category, check, places[index])),
    rarity('maintainability', `Files stay under ${LONG_FILE_LINES} lines`, long),
    {
      category: 'testing',
      check: 'Tests keep pace with the code',
      share: Math.min(1, (SOURCES_PER_TEST * tested) / sources.length),
      found: `${counted(tested, 'file')} with tests, for ${counted(sources.length, 'source file')}`,
      examples: [],
    },
  ];
}

/** Names of one word fit any style, and PascalCase goes with any where a file is named after its class. */
function namingCheck(sources: readonly ProjectFile[]): Check {
  const styled = sources.flatMap(({ path, language }) => {
    const style = NAME_STYLES.find(([, pattern]) =>
      pattern.test(posix.basename(path).split('.')[0] ?? ''),
    )?.[0];
    return style ? { path, language, style } : [];
  });
  const languages = [...groupBy(styled, ({ language }) => language)].map(([language, own]) => {
    const [usual = [], ...others] = [...groupBy(own, ({ style }) => style).values()].sort(
      (a, b) => b.length - a.length,
    );
    return { usual: `${language}: ${usual[0]?.style}`, odd: others.flat().map(({ path }) => path) };
  });
  const examples = languages.flatMap(({ odd }) => odd);
  return {
    category: 'naming',
    check: 'Files of one language are named in one style',
    share: 1 - examples.length / Math.max(styled.length, 1),
    found: languages.map(({ usual }) => usual).join(', ') || 'no name shows a style',
    examples,
  };
}
