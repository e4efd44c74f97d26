// Packs the modules that the everyday verbs load, and the code that V8 compiles while running them.
// Both are found by running those verbs on the sample project.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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
    const code = readFileSync(join(checkout, 'dist', `${name}.js`), 'utf8');
    return `${JSON.stringify(name)}(${FACTORY_PARAMETERS.join(', ')}) {\n${code}}`;
  });
  writeFileSync(source, `({\n${factories.join(',\n')}\n})\n`);
  writeFileSync(compiled, (await run(project, EVERYDAY)).script.createCachedData().toString('base64'));
} finally {
  rmSync(project, { recursive: true, force: true });
}
