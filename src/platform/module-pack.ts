// Node spends longer finding and compiling our many small modules than a verb spends working. So the build
// packs some modules, each with those that it loads, into one script with V8's compiled code beside it. Any
// other module is read from dist/ as usual. This file imports nothing of ours, or that would be loaded twice.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { compileFunction, Script } from 'node:vm';

type Factory = (exports: object, load: (name: string) => unknown, folder: string) => void;

export const FACTORY_PARAMETERS = ['exports', 'require', '__dirname'];

export interface Modules {
  /** `name` is a path below dist/, without ".js". */
  readonly load: (name: string) => unknown;
  /** In the order in which they were first loaded. */
  readonly loaded: ReadonlyMap<string, object>;
  /** The packs that have been opened, by the module that heads each. */
  readonly scripts: ReadonlyMap<string, Script>;
}

const distDir = dirname(__dirname);

/** Both are ASCII, which is the quickest to read. The compiled code is text because all that the installer copies is. */
export function packPaths(head: string): { source: string; compiled: string } {
  return { source: `${distDir}/${head}.pack.js`, compiled: `${distDir}/${head}.pack.base64` };
}

export function openModules(): Modules {
  const packed: Record<string, Factory> = {};
  const loaded = new Map<string, object>();
  const scripts = new Map<string, Script>();

  /** V8 refuses compiled code from another version of Node, and compiles the source instead. */
  function openPack(head: string): Factory | undefined {
    const { source, compiled } = packPaths(head);
    if (!existsSync(source)) return undefined;
    const cachedData = existsSync(compiled)
      ? Buffer.from(readFileSync(compiled, 'latin1'), 'base64')
      : undefined;
    const script = new Script(readFileSync(source, 'latin1'), { filename: source, cachedData });
    scripts.set(head, script);
    Object.assign(packed, script.runInThisContext());
    return packed[head];
  }

  function load(name: string): object {
    const known = loaded.get(name);
    if (known) return known;
    const exported = {};
    loaded.set(name, exported);
    const file = `${distDir}/${name}.js`;
    const factory =
      packed[name] ??
      openPack(name) ??
      (compileFunction(readFileSync(file, 'utf8'), FACTORY_PARAMETERS, { filename: file }) as Factory);
    // A pack names each module from the top of dist/, which saves resolving hundreds of paths.
    const requireFromHere = (wanted: string): unknown => {
      if (wanted[0] === '/') return load(wanted.slice(1));
      return wanted[0] === '.' ? load(posix.join(name, '..', wanted)) : require(wanted);
    };
    requireFromHere.main = require.main;
    factory(exported, requireFromHere, file.slice(0, file.lastIndexOf('/')));
    return exported;
  }
  return { load, loaded, scripts };
}
