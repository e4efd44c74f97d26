// Packs the modules that the everyday verbs load, and the code that V8 compiles while running them.
// Both are found by running those verbs on the sample project.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { transformSync } from 'esbuild';
import { checkout } from './toolchain.mjs';

const ENTRY = 'cli/main';
const EVERYDAY = [
  'state json',
  'state snapshot',
  'progress',
  'roadmap analyze',
  'init execute-phase 1',
  'find-phase 1',
];
const { FACTORY_PARAMETERS, openModules, packPaths } = createRequire(import.meta.url)(
  '../dist/platform/module-pack.js',
);

async function run(dir, lines) {
  const modules = openModules(ENTRY);
  modules.load(ENTRY);
  for (const line of lines) {
    const { exitCode, stdout, stderr } = await modules
      .load('cli/run')
      .runCommandLine(line.split(' '), { dir, env: { HOME: dir } });
    if (exitCode !== 0) throw new Error(`"${line}" fails on the sample project: ${stdout}${stderr}`);
  }
  return modules;
}

/** A tagged template cannot be escaped, so templates become calls, whose helpers must not leak as globals. */
function asAscii(expression) {
  const options = { charset: 'ascii', minifyWhitespace: true, supported: { 'template-literal': false } };
  const { code } = transformSync(`return ${expression}`, options);
  // What is left stands in regular expressions, where an escape means the same.
  const escape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `(()=>{${code.replace(/[^\0-\x7f]/g, escape)}})()`;
}

const project = mkdtempSync(join(tmpdir(), 'pan-pack-'));
try {
  const sample = join(checkout, 'scripts', 'demo', 'sample');
  cpSync(join(sample, 'idea'), join(project, '.planning'), { recursive: true });
  cpSync(
    join(sample, 'plans', '01.md'),
    join(project, '.planning', 'phases', '01-settle-one-bill', '01-01-plan.md'),
  );
  await run(project, ['config-ensure-section', 'roadmap submit']);

  const { source, compiled } = packPaths(ENTRY);
  const factories = [...(await run(project, EVERYDAY)).loaded.keys()].map((name) => {
    const code = readFileSync(join(checkout, 'dist', `${name}.js`), 'utf8').replace(
      /\brequire\((["'])(\.[\w./-]+)\1\)/g,
      (_, quote, wanted) => `require("${posix.join('/', name, '..', wanted)}")`,
    );
    return `${JSON.stringify(name)}(${FACTORY_PARAMETERS.join(', ')}) {\n${code}}`;
  });
  writeFileSync(source, asAscii(`({\n${factories.join(',\n')}\n})`));
  writeFileSync(compiled, (await run(project, EVERYDAY)).script.createCachedData().toString('base64'));
} finally {
  rmSync(project, { recursive: true, force: true });
}
