// Takes the sample's first phase through the installed engine, in the folder given on the command line.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { shellWord } from '../../src/text/shell-words';
import { checkout, writeFiles } from '../../tests/support/scratch';
import { MENDED, scriptedTeam, startingFiles } from './scripted-team';
import { standInHost } from './stand-in-host';

const project = process.argv[2];
const isInstalled = process.argv.includes('--installed');
const installer = join(checkout, 'bin', 'install.cjs');
const inProject = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8' });
const indented = (text: string, depth = 0) => text.trimEnd().replace(/^/gm, '  '.repeat(depth + 1));
const heading = (text: string) => console.log(`\n${text}\n${'-'.repeat(text.length)}`);

async function main() {
  console.log(`PAN takes a small sample project through its first phase.
No model is called: the plans, code and reports are prepared, and a script hands them in where an agent would.
The engine, the installed prompts, git and the tests are real.`);

  writeFiles(project, startingFiles());
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Add up amounts'],
  ])
    inProject('git', ...args);
  if (!isInstalled) inProject(process.execPath, installer, '--claude', '--local');
  const host = standInHost(project, {
    started: (agent, _, depth) => console.log(indented(agent, depth)),
    wrote: (file, depth) => console.log(indented(`writes ${file}`, depth)),
    ran(command, _, ok, depth) {
      if (!command.includes('next-action'))
        console.log(indented(`$ ${command}${ok ? '' : '   (exit 1)'}`, depth));
    },
  });
  const team = scriptedTeam({ engineCalls: host.engineCalls, broken: true });

  heading('1. /pan:new-project');
  await host.type('new-project', team['new-project']);

  heading('2. /pan:plan-phase 1');
  await host.type('plan-phase', team['plan-phase']);

  heading('3. /pan:exec-phase 1, in which an executor breaks an older test and every agent says "done"');
  const refusal = JSON.parse(await host.type('exec-phase', team['exec-phase']));
  assert.equal(refusal.error, 'phase_gate_refused');
  console.log(`\nThe gate refuses:\n\n${indented(host.panTools('phase gate 1 --raw'))}`);

  heading('4. The rounding is mended, and /pan:exec-phase 1 goes on from where it was');
  writeFiles(project, MENDED);
  inProject('git', 'commit', '-qm', 'fix(01-02): round amounts to the nearest cent', ...Object.keys(MENDED));
  const { reason } = JSON.parse(await host.type('exec-phase', team['exec-phase']));
  assert.match(reason, /^Phase 1 is complete/);
  console.log(
    `\nThe gate passes, and the engine closes the phase:\n\n${indented(host.panTools('progress table --raw'))}`,
  );
  console.log(`\n${indented(inProject('git', 'log', '--reverse', '--format=%h %s'))}`);

  heading('Use it on your own project');
  console.log(`  cd path/to/your/project
  node ${shellWord(installer)} --claude --local

Then start Claude Code there and type /pan:new-project.
The sample, with its .planning/ folder, is in ${project}`);
}

main();
