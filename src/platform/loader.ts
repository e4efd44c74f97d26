// The built engine is one archive, dist/modules.js, and this loader. Finding and compiling modules takes longer
// than a verb's work, so each kind of call keeps a pack: the modules that it needs, and V8's code for them.
// This file imports only types of ours, since it stands outside the archive.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { Script } from 'node:vm';
import type * as Packs from './packs';

type Factory = (exports: object, load: (wanted: string | number) => unknown, distDir: string) => void;

/** The archive is a list of names, then the module of each. No built code holds this character. */
const SEPARATOR = '\f';

const archivePath = `${__dirname}/modules.js`;
const loaded = new Map<number, object>();
/** Built modules ask for each other by number. These are the ones that were asked for by name. */
let numbers: Record<string, number> = {};
let packed: Record<number, Factory> = {};
let archive: string[] | undefined;

/** No clone can bring this along, so a pack runs only beside the very file that it was made from. */
function stampOfArchive(): string {
  const { size, mtimeMs, ino } = statSync(archivePath);
  return `${size} ${mtimeMs} ${ino}`;
}
const stamp = stampOfArchive();

/** All of it is ASCII, which is the quickest to read. */
function archived(index: number): string {
  if (!archive && stampOfArchive() !== stamp)
    throw new Error('PAN was updated while it ran. Start it again.');
  archive ??= readFileSync(archivePath, 'latin1').split(SEPARATOR);
  return archive[index] ?? '';
}

function numberOf(name: string): number {
  const number = (numbers[name] ??= archived(0).trimEnd().split(' ').indexOf(name));
  if (number < 0) throw new Error(`There is no module "${name}" in ${archivePath}.`);
  return number;
}

/** `wanted` is a path below src/ without ".ts", a module of Node's, or a number. */
export function load(wanted: string | number): unknown {
  if (typeof wanted === 'string' && wanted.startsWith('node:')) return require(wanted);
  const number = typeof wanted === 'string' ? numberOf(wanted) : wanted;
  let exported = loaded.get(number);
  if (exported) return exported;
  // Without a prototype it is a plain table, for which V8 need not make a new shape at each export.
  loaded.set(number, (exported = Object.create(null) as object));
  const factory =
    packed[number] ?? (new Script(`(${archived(number)})`, archivePath).runInThisContext() as Factory);
  factory(exported, load, __dirname);
  return exported;
}
load.main = require.main;

function openPack(path: string): { source: string; script: Script } | undefined {
  try {
    const bytes = readFileSync(path);
    const start = bytes.indexOf('\n') + 1;
    const header = JSON.parse(bytes.toString('latin1', 0, start)) as Packs.Header;
    const end = start + header.sourceLength;
    if (header.stamp !== stamp) return undefined;
    const source = bytes.toString('latin1', start, end);
    const script = new Script(source, { filename: archivePath, cachedData: bytes.subarray(end) });
    packed = script.runInThisContext() as typeof packed;
    numbers = header.numbers;
    return { source, script };
  } catch {
    // Whatever is wrong with a pack, the archive has the same modules.
    return undefined;
  }
}

/**
 * Runs `main()` of a module. `words` tell kinds of call apart. A pack is written by the first call of its kind
 * that works, and compiled by the second.
 */
export function launch(name: string, words: readonly string[] = []): unknown {
  const kind = [name.replaceAll('/', '-'), ...words.filter((word) => /^[a-z][a-z-]{0,30}$/.test(word))];
  const path = `${__dirname}/packs/${kind.join('.')}`;
  const pack = existsSync(path) ? openPack(path) : undefined;

  process.on('exit', (code) => {
    const isComplete = pack?.script.cachedDataRejected === false && !archive;
    if (isComplete || code !== 0 || process.env.NODE_DISABLE_COMPILE_CACHE) return;
    // V8's code fits one set of options, so a call under a debugger or a profiler would spoil it for the rest.
    if (process.execArgv.length > 0) return;
    if (!existsSync(archivePath) || stampOfArchive() !== stamp) return;
    const needed = new Set([...Object.keys(packed).map(Number), ...loaded.keys()]);
    const contents =
      pack && !archive
        ? { source: pack.source, compiled: pack.script.createCachedData() }
        : { source: `({${[...needed].map((number) => `${number}:${archived(number)}`).join(',\n')}})` };
    const known = { ...numbers };
    (load('platform/packs') as typeof Packs).keepPack(path, { stamp, numbers: known, ...contents });
  });
  return (load(name) as { main: () => unknown }).main();
}
