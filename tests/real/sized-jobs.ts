// The sample project with precise requirements, and the model's part in the commands that are sized to small work.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { found, sample, scriptedParts, startingFiles } from '../../scripts/demo/scripted-team';
import type { HostId } from '../../src/hosts/host';
import { Sandbox } from './support/sandbox';
import { say, type Script, write } from './support/script';

const REQUIREMENTS = sample('idea/requirements.md')
  .replace('exactly\n', 'exactly\n  - `split 10.00 3` prints 3.34 3.33 3.33\n')
  .replace('tip added\n', 'tip added\n  - `tip 40.00 15` prints 46.00\n');
const FILES = {
  split: ['test/split.test.js', 'src/commands/split.js'],
  tip: ['test/tip.test.js', 'src/money.js', 'src/commands/tip.js'],
};

function scripts(box: Sandbox) {
  const { callIn, must, followSteps } = scriptedParts({ engineCalls: (text) => box.engineCalls(text) });

  /** `text` is the procedure, and the brief says what is committed already. */
  function* build(text: string, brief: string, isInterrupted: boolean) {
    const plan = found(brief, /^# Plan (\S+)/m);
    for (const [name, files] of Object.entries(FILES)) {
      if (brief.includes(`add the ${name} command`)) continue;
      for (const file of files) {
        if (!/^Not committed: .*/m.exec(brief)?.[0].includes(file))
          yield write(file, sample(`built/${file}`));
        if (isInterrupted && name === 'tip') yield say('Interrupted.');
      }
      yield* must(
        callIn(text, 'commit', { plan, 'what changed': `add the ${name} command`, files: files.join(' ') }),
      );
    }
    yield write(
      found(brief, /summary, which goes in (\S+\.md)/),
      sample('reports/summary.md').replaceAll('COMMAND', 'tip'),
    );
    yield* must(callIn(text, 'plan close', { plan }));
  }
  const runLean = (text: string, isInterrupted = false) =>
    followSteps(callIn(text, 'next-action --phase', { N: '1' }), (brief) =>
      build(text, brief, isInterrupted),
    );

  return {
    'exec-lean': ({ text }) => runLean(text),
    interrupted: ({ text }) => runLean(text, true),

    *quick({ text, prompt }) {
      const { number, step } = JSON.parse(yield* must(callIn(text, 'quick start', { 'the task': prompt })));
      assert.ok((yield* must(step.run[0])).includes(prompt));
      yield write('src/cli.js', sample('start/src/cli.js').replace('Usage', 'Try'));
      yield* must(
        callIn(text, 'commit', { number, 'what changed': 'reword the usage', files: 'src/cli.js' }),
      );
      yield say(
        yield* must(callIn(text, 'quick finish', { number, 'what now works': 'The usage line says Try' })),
      );
    },

    *pause({ text }) {
      const notes = {
        'what is half done': 'The tip test is written',
        'the very next action': 'Make it pass',
        'what you learnt': 'Round half up',
      };
      yield* must(callIn(text, 'session pause', notes));
    },

    *resume({ text }) {
      const { follow } = JSON.parse(yield* must(callIn(text, 'session resume')));
      yield* runLean(yield* must(follow));
    },
  } satisfies Record<string, Script>;
}

async function installed(box: Sandbox) {
  await box.install();
  const all = scripts(box);
  const type = async (command: string, words = '', script = command) => {
    const run = await box.run(command, words, all[script]);
    assert.deepEqual(run.complaints, [], `${box.host} complained during ${command}`);
    return run;
  };
  return { box, type };
}

/** The sample with its roadmap submitted, and nothing planned. */
export async function leanSample(host: HostId) {
  const planning = {
    '.planning/project.md': sample('idea/project.md'),
    '.planning/requirements.md': REQUIREMENTS,
    '.planning/roadmap.md': sample('idea/roadmap.md'),
  };
  const job = await installed(new Sandbox(host, { ...startingFiles(), ...planning }));
  assert.equal((await job.box.panTools('roadmap', 'submit')).exitCode, 0);
  return job;
}

/** The same checkout, uncommitted files and all, under another host and another HOME. */
export function movedTo(host: HostId, from: Sandbox) {
  const box = new Sandbox(host);
  rmSync(box.project, { recursive: true });
  cpSync(from.project, box.project, { recursive: true });
  return installed(box);
}
