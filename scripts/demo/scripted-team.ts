// Plays the model's part in the main job, with the sample's prepared edits. The demo and the real-host tests
// share it. It knows no engine call of its own: each is taken from the text that it was given, or from
// `next-action`, so a prompt that leaves a step out makes it fail.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Delivered,
  say,
  type Script,
  shell,
  spawn,
  type Step,
  write,
} from '../../tests/real/support/script';

export const sample = (path: string) => readFileSync(join(__dirname, 'sample', path), 'utf8');

/** The sample project before PAN has seen it. */
export function startingFiles(): Record<string, string> {
  const paths = readdirSync(join(__dirname, 'sample', 'start'), { recursive: true }) as string[];
  const files = paths.filter((path) => statSync(join(__dirname, 'sample', 'start', path)).isFile());
  return Object.fromEntries(files.map((path) => [path, sample(join('start', path))]));
}

/** The file that the broken work gets wrong, as it should be. */
export const MENDED = { 'src/money.js': sample('built/src/money.js') };

export interface Story {
  /** Finds the engine calls in a text, as this host spells them. */
  engineCalls: (text: string) => string[];
  /** One executor breaks an older test, and nobody but the gate notices. */
  broken?: boolean;
  /** Awaited by each executor just before it closes its plan. */
  beforeClosing?: () => Promise<void>;
}

export function found(text: string, pattern: RegExp) {
  const match = pattern.exec(text);
  assert.ok(match, `Expected ${pattern} in:\n${text}`);
  return match[1];
}

/** The agents, and the loop over `next-action`, from which each command's script is made. */
export function scriptedParts({ engineCalls, broken = false, beforeClosing }: Story) {
  /** The first call in `text` that holds `words`, with its <placeholders> filled in. */
  function callIn(text: string, words: string, values: Record<string, string> = {}) {
    const call = engineCalls(text).find((candidate) => candidate.includes(` ${words}`));
    assert.ok(call, `The prompt never says to run "${words}".`);
    return call.replace(
      /<([^<>]+)>/g,
      (_, name) => values[name] ?? assert.fail(`Nothing to put for <${name}>`),
    );
  }

  function* must(command: string) {
    const { ok, output } = yield shell(command);
    assert.ok(ok, `${command}\n${output}`);
    return output;
  }

  const briefing = ({ prompt }: Delivered) => must(callIn(prompt, 'brief'));

  function* judge(delivered: Delivered, report: string, first?: string) {
    const brief = yield* briefing(delivered);
    if (first) yield shell(callIn(delivered.text, first, { phase: '1' }));
    const path = found(brief, /Your report, which goes in (\S+\.md)/);
    yield write(path, sample(`reports/${report}.md`).replace('NOW', new Date().toISOString()));
    yield* must(callIn(delivered.text, 'findings record', { phase: '1', report: path }));
  }

  const agents: Record<string, Script> = {
    *'pan-roadmapper'(delivered) {
      yield write(found(yield* briefing(delivered), /Write (\S+\.md)/), sample('idea/roadmap.md'));
      yield* must(callIn(delivered.text, 'roadmap submit'));
    },

    *'pan-planner'(delivered) {
      const first = found(yield* briefing(delivered), /plans as (\S+\.md)/);
      for (const plan of ['01', '02'])
        yield write(first.replace(/01(?=-plan)/, plan), sample(`plans/${plan}.md`));
      yield* must(callIn(delivered.text, 'plan submit', { phase: '1' }));
    },

    async *'pan-executor'(delivered) {
      const brief = yield* briefing(delivered);
      const [plan, name] = [found(brief, /^# Plan (\S+)/m), found(brief, /Add the (\w+) command/)];
      const files = found(brief, /^files_modified: \[(.*)\]/m).split(', ');
      for (const file of files)
        yield write(file, sample(`${broken && file in MENDED ? 'broken' : 'built'}/${file}`));
      yield* must(found(brief, /<verify>(.*)<\/verify>/));
      yield* must(
        callIn(delivered.text, 'commit', {
          plan,
          'what changed': `add the ${name} command`,
          files: files.join(' '),
        }),
      );
      yield write(
        found(brief, /summary, which goes in (\S+\.md)/),
        sample('reports/summary.md').replaceAll('COMMAND', name),
      );
      await beforeClosing?.();
      yield* must(callIn(delivered.text, 'plan close', { plan }));
    },

    'pan-plan-checker': (delivered) => judge(delivered, 'plan-check'),
    'pan-reviewer': (delivered) => judge(delivered, 'review'),
    'pan-verifier': (delivered) => judge(delivered, 'verification', 'test run'),
  };

  /** Follows `next-action` until it has no step, or a command fails, and ends with what was last printed. */
  function* followSteps(nextAction: string, build?: (brief: string) => Generator<Step>) {
    for (let round = 0; round < 12; round++) {
      const output = yield* must(nextAction);
      const { step } = JSON.parse(output);
      if (!step) return yield say(output);
      for (const command of step.run ?? []) {
        const result = yield shell(command);
        if (!result.ok) return yield say(result.output);
        if (step.name === 'build' && command === step.run.at(-1)) yield* build(result.output);
      }
      if (step.agents)
        yield spawn(...step.agents.map((child) => ({ ...child, script: agents[child.agent] })));
    }
    return assert.fail('next-action never came to an end.');
  }

  return { callIn, must, followSteps };
}

export function scriptedTeam(story: Story) {
  const { callIn, must, followSteps } = scriptedParts(story);
  const onPhaseOne: Script = ({ text }) => followSteps(callIn(text, 'next-action --phase', { N: '1' }));
  return {
    *'new-project'({ text }) {
      const { project_path, requirements_path } = JSON.parse(yield* must(callIn(text, 'init new-project')));
      yield* must(callIn(text, 'config-ensure-section'));
      assert.match(yield* must(callIn(text, 'show template')), /## Core Value[^]*## v1 Requirements/);
      yield write(project_path, sample('idea/project.md'));
      yield write(requirements_path, sample('idea/requirements.md'));
      yield* followSteps(callIn(text, 'next-action --stage project'));
    },
    'plan-phase': onPhaseOne,
    'exec-phase': onPhaseOne,
  } satisfies Record<string, Script>;
}
