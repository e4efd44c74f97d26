// Node spends longer finding and compiling our sixty small modules than a verb spends working. So the build
// packs those that the everyday verbs load into one script, with V8's compiled code beside it. Any other
// module is read from dist/ as usual. This file imports nothing of ours, or that would be loaded twice.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { compileFunction, Script } from 'node:vm';

type Factory = (exports: object, load: (name: string) => unknown, folder: string) => void;

export const FACTORY_PARAMETERS = ['exports', 'require', '__dirname'];

export interface Modules {
  /** `name` is a path below dist/, without ".js". */
  readonly load: (name: string) => unknown;
  /** In the order in which they were first loaded. */
  readonly loaded: ReadonlyMap<string, object>;
  readonly script: Script | undefined;
}

const distDir = join(__dirname, '..');

/** Both are ASCII, which is the quickest to read. The compiled code is text because all that the installer copies is. */
export function packPaths(entry: string): { source: string; compiled: string } {
  return { source: `${distDir}/${entry}.pack.js`, compiled: `${distDir}/${entry}.pack.base64` };
}

/** V8 refuses compiled code from another version of Node, and compiles the source instead. */
export function openModules(entry: string): Modules {
  const { source, compiled } = packPaths(entry);
  const cachedData = existsSync(compiled) ? Buffer.from(readFileSync(compiled, 'latin1'), 'base64') : undefined;
  const script = existsSync(source)
    ? new Script(readFileSync(source, 'latin1'), { filename: source, cachedData })
    : undefined;
  const packed = (script?.runInThisContext() ?? {}) as Readonly<Record<string, Factory>>;
  const loaded = new Map<string, object>();

  function load(name: string): object {
    const known = loaded.get(name);
    if (known) return known;
    const exported = {};
    loaded.set(name, exported);
    const file = `${distDir}/${name}.js`;
    const factory =
      packed[name] ??
      (compileFunction(readFileSync(file, 'utf8'), FACTORY_PARAMETERS, { filename: file }) as Factory);
    const folder = posix.dirname(name);
    // The pack names each module from the top of dist/, which saves resolving hundreds of paths.
    const requireFromHere = (wanted: string): unknown => {
      if (wanted.startsWith('/')) return load(wanted.slice(1));
      return wanted.startsWith('.') ? load(posix.join(folder, wanted)) : require(wanted);
    };
    factory(exported, Object.assign(requireFromHere, { main: require.main }), dirname(file));
    return exported;
  }
  return { load, loaded, script };
}
