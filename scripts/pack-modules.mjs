// Packs the modules that the most frequent calls load, and the code that V8 compiles while making them.
// Both are found by making those calls on the sample project.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { transformSync } from 'esbuild';
import { checkout } from './toolchain.mjs';

const { FACTORY_PARAMETERS, openModules, packPaths } = createRequire(import.meta.url)(
  '../dist/platform/module-pack.js',
);
const project = mkdtempSync(join(tmpdir(), 'pan-pack-'));

const verbs =
  (...lines) =>
  async (modules) => {
    modules.load('cli/main');
    for (const line of lines) {
      const { exitCode, stdout, stderr } = await modules
        .load('cli/run')
        .runCommandLine(line.split(' '), { dir: project, env: { HOME: project, PATH: process.env.PATH } });
      if (exitCode !== 0) throw new Error(`"${line}" fails on the sample project: ${stdout}${stderr}`);
    }
  };

const everyday = verbs('state json', 'progress', 'roadmap analyze', 'init execute-phase 1');

/** `head` is the module whose loading opens the pack. A pack leaves out whatever `after` loads. */
const PACKS = [
  { head: 'cli/main', use: everyday },
  { head: 'features/lifecycle/next/verbs', use: verbs('next-action'), after: everyday },
  { head: 'features/upkeep/health-verbs', use: verbs('validate health'), after: everyday },
];

async function modulesAfter(use) {
  const modules = openModules();
  await use?.(modules);
  return modules;
}

function factoryOf(name) {
  const code = readFileSync(join(checkout, 'dist', `${name}.js`), 'utf8').replace(
    /\brequire\((["'])(\.[\w./-]+)\1\)/g,
    (_, _quote, wanted) => `require("${posix.join('/', name, '..', wanted)}")`,
  );
  return `${JSON.stringify(name)}(${FACTORY_PARAMETERS.join(', ')}) {\n${code}}`;
}

/** A tagged template cannot be escaped, so templates become calls, whose helpers must not leak as globals. */
function asAscii(expression) {
  const options = { charset: 'ascii', minifyWhitespace: true, supported: { 'template-literal': false } };
  const { code } = transformSync(`return ${expression}`, options);
  // What is left stands in regular expressions, where an escape means the same.
  const escape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `(()=>{${code.replace(/[\u0080-\uffff]/g, escape)}})()`;
}

try {
  const sample = join(checkout, 'scripts', 'demo', 'sample');
  cpSync(join(sample, 'idea'), join(project, '.planning'), { recursive: true });
  cpSync(
    join(sample, 'plans', '01.md'),
    join(project, '.planning', 'phases', '01-settle-one-bill', '01-01-plan.md'),
  );
  await modulesAfter(verbs('config-ensure-section', 'roadmap submit'));

  for (const { head, use, after } of PACKS) {
    const { source, compiled } = packPaths(head);
    const { loaded: elsewhere } = await modulesAfter(after);
    const names = [...(await modulesAfter(use)).loaded.keys()].filter((name) => !elsewhere.has(name));
    writeFileSync(source, asAscii(`({\n${names.map(factoryOf).join(',\n')}\n})`));
    const script = (await modulesAfter(use)).scripts.get(head);
    writeFileSync(compiled, script.createCachedData().toString('base64'));
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}
