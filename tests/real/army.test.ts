import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { found, scriptedParts, scriptedTeam, startingFiles } from '../../scripts/demo/scripted-team';
import { HOSTS, Sandbox } from './support/sandbox';
import type { Script, Step } from './support/script';

/** The script, with each of its steps changed on the way to the host. */
function altered(script: Script, change: (step: Step) => Step): Script {
  return async function* (delivered) {
    const steps = script(delivered);
    for (let next = await steps.next(); !next.done;)
      next = await steps.next(yield change(next.value as Step));
  };
}

async function withRoadmap(host) {
  const box = new Sandbox(host, startingFiles());
  await box.install();
  const story = { engineCalls: (text) => box.engineCalls(text) };
  const { callIn, must, followSteps } = scriptedParts(story);
  const team = scriptedTeam(story);
  await box.run('new-project', 'a bill splitter', team['new-project']);

  /** Does as the first sentence of a prompt says, where that names a checkout. */
  function placed(script: Script, prompt: string): Script {
    const dir = /^Your checkout is (.*?): /.exec(prompt)?.[1];
    return altered(script, (step) => {
      if (dir && step.kind === 'write') return { ...step, file: join(dir, step.file) };
      if (!dir || step.kind !== 'shell' || step.command.includes('--cwd')) return step;
      const cwd = found(prompt, /(--cwd .*?)\. /);
      return {
        ...step,
        command: step.command.startsWith(box.engine)
          ? `${step.command} ${cwd}`
          : `(cd "${dir}" && ${step.command})`,
      };
    });
  }
  const coordinating = (script: Script) =>
    altered(script, (step) =>
      step.kind === 'spawn'
        ? {
            ...step,
            children: step.children.map((child) => ({
              ...child,
              script: army[child.agent] ?? placed(child.script, child.prompt),
            })),
          }
        : step,
    );
  const army = {
    'pan-conductor': coordinating(({ prompt }) => followSteps(callIn(prompt, 'army next'))),
    'pan-release': ({ prompt }) => must(callIn(prompt, 'merge request')),
  };
  const session = (...openers: string[]) =>
    coordinating(function* ({ text }) {
      for (const words of openers) yield* must(callIn(text, words, { N: '1' }));
      yield* followSteps(callIn(text, 'army next'));
    });
  const depths = async () => {
    const { run } = JSON.parse((await box.panTools('army', 'status')).stdout);
    return run.handed
      .flatMap(({ agents, depth }) => agents.map((agent) => `${depth} ${agent.slice(4)}`))
      .join(', ');
  };
  return { box, team, session, depths };
}

if (HOSTS.includes('claude')) {
  test('on claude, a conductor takes a phase to its merge request in a worktree', async () => {
    const { box, session, depths } = await withRoadmap('claude');
    const worktrees = `${box.project}.worktrees`;
    mkdirSync(worktrees);

    const { main, complaints } = await box.run('army', '', session('army start', 'merge setup'), {
      flags: [`--add-dir=${worktrees}`],
    });

    assert.deepEqual(complaints, []);
    const [mission] = JSON.parse(main.answer).missions;
    assert.equal(mission.state, 'awaiting_merge', mission.reason);
    assert.equal(
      await depths(),
      '1 conductor, 2 planner, 2 plan-checker, 2 executor, 2 executor, 2 reviewer, 2 verifier, 2 release',
    );
    assert.match(box.git('show', `${mission.branch}:.planning/roadmap.md`), /- \[x\] \*\*Phase 1:/);
    assert.match(box.read('.planning/roadmap.md'), /- \[ \] \*\*Phase 1:/);
    assert.equal(box.git('status', '--porcelain', '.planning', 'src', 'test'), '');
  });
}

if (HOSTS.includes('gemini')) {
  test('on gemini, whose subagents cannot nest, --hierarchical is counted without a conductor', async () => {
    const { box, team, session, depths } = await withRoadmap('gemini');
    await box.run('plan-phase', '1', team['plan-phase']);

    const { main } = await box.run('exec-phase', '1 --hierarchical', session('army start'));

    assert.equal(JSON.parse(main.answer).missions[0].state, 'complete');
    assert.equal(await depths(), '1 executor, 1 executor, 1 reviewer, 1 verifier');
  });
}
