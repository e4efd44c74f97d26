// Turns the compiler's thousand files into the two that src/platform/loader.ts describes. Five hosts get a copy each.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { transformSync } from 'esbuild';

const LOADER = 'platform/loader';
const SEPARATOR = '\f';
/** What tsc says for other module systems' sake, and for exports that a cycle could see early. We have neither. */
const PREAMBLE = /^Object\.defineProperty\(exports, "__esModule".*\n|^(?:exports\.[\w$]+ = )+void 0;\n/gm;
const OUR_REQUIRE = /\brequire\((["'`])(\.[\w./-]+)(\1|\$\{)/g;

function factoryOf(name, code, names) {
  const resolved = (_, quote, wanted, end) => {
    const target = posix.join(name, '..', wanted);
    if (end !== quote) return `require(${quote}${target}${end}`;
    if (!names.includes(target)) throw new Error(`${name} requires ${wanted}, which was not compiled.`);
    return `require(${names.indexOf(target)}`;
  };
  const linked = code.replace(PREAMBLE, '').replace(OUR_REQUIRE, resolved);
  // Only platform/ asks where it is. Anywhere else, that word is in a string.
  const body = name.startsWith('platform/')
    ? linked.replaceAll('__dirname', '(distDir + "/platform")')
    : linked;
  return `function (exports, require, distDir) {\n${body}}`;
}

/** What the minifier leaves beyond ASCII stands in patterns and tagged templates, where an escape means the same. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function writeArchive(compiledDir, distDir) {
  const read = (name) => readFileSync(join(compiledDir, `${name}.js`), 'utf8');
  const modules = readdirSync(compiledDir, { recursive: true })
    .filter((path) => path.endsWith('.js'))
    .map((path) => path.slice(0, -'.js'.length).split(sep).join('/'))
    .filter((name) => name !== LOADER);
  // The list of names takes the first place.
  const names = ['//', ...modules.sort()];
  const source = modules.map((name) => `PAN_MODULE = ${factoryOf(name, read(name), names)};\nvar PAN_END;`);
  // Guarding "</script" in a tagged template would take helpers that belong to no module.
  const { code } = transformSync(source.join('\n'), { minify: true, supported: { 'inline-script': false } });
  const factories = inAscii(code)
    .split(/;var PAN_END;/)
    .slice(0, -1);
  const isWhole = factories.length === modules.length && code.startsWith('PAN_MODULE=');
  if (!isWhole || code.includes(SEPARATOR)) throw new Error('The archive cannot be split.');
  const parts = [names.join(' '), ...factories.map((factory) => factory.replace(/^PAN_MODULE=/, ''))];
  writeFileSync(join(distDir, 'modules.js'), parts.map((part) => `${part}\n`).join(SEPARATOR));
  writeFileSync(join(distDir, 'loader.js'), read(LOADER));
}
