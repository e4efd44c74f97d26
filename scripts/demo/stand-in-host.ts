// Does for a script what a host would: gives it the installed prompt, runs its commands, starts its agents.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readServed } from '../../src/hosts/served';
import { splitShellWords } from '../../src/text/shell-words';
import type { Script, Step } from '../../tests/real/support/script';
import { writeFiles } from '../../tests/support/scratch';

export interface Onlooker {
  started: (agent: string, prompt: string, depth: number) => void;
  ran: (command: string, output: string, ok: boolean, depth: number) => void;
  wrote: (file: string, depth: number) => void;
}

/** For a project that has PAN installed for Claude Code. */
export function standInHost(project: string, onlooker: Onlooker) {
  const engineFolder = join(project, '.claude', 'pan-wizard-core');
  const { engine } = readServed(engineFolder).dialect;

  /** Only the engine and Node are ever run, so no shell is needed. */
  function run(command: string) {
    const isEngine = command.startsWith(engine);
    const args = isEngine
      ? [join(engineFolder, 'bin', 'pan-tools.cjs'), ...splitShellWords(command.slice(engine.length))]
      : splitShellWords(command).slice(1);
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
    return { ok: status === 0, output: stdout + stderr };
  }

  async function perform(step: Step, depth: number) {
    if (step.kind === 'shell') {
      const { ok, output } = run(step.command);
      onlooker.ran(step.command.replace(engine, 'pan-tools'), output, ok, depth);
      return { ok, output, text: output };
    }
    if (step.kind === 'write') {
      writeFiles(project, { [step.file]: step.text });
      onlooker.wrote(step.file, depth);
    }
    for (const { agent, prompt, script } of step.kind === 'spawn' ? step.children : []) {
      onlooker.started(agent, prompt, depth);
      await play(`agents/${agent}.md`, prompt, script, depth + 1);
    }
    return { ok: true, output: '', text: '' };
  }

  async function play(file: string, prompt: string, script: Script, depth: number) {
    const steps = script({
      text: readFileSync(join(project, '.claude', file), 'utf8'),
      prompt,
      request: undefined,
    });
    for (
      let next = await steps.next();
      !next.done;
      next = await steps.next(await perform(next.value, depth))
    ) {
      if (next.value.kind === 'say') return next.value.text;
    }
    return '';
  }

  return {
    panTools: (words: string) => run(`${engine} ${words}`).output,
    engineCalls: (text: string) =>
      [...text.matchAll(/`([^`\n]+)`/g)]
        .map(([, span]) => span)
        .filter((span) => span.startsWith(`${engine} `)),
    /** Gives the command's last words. */
    type: (command: string, script: Script) => play(`commands/pan/${command}.md`, '', script, 0),
  };
}
