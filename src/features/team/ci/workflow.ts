// The GitHub Actions workflow that `ci init` writes.
import { posix } from 'node:path';
import { shellWord } from '../../../text/shell-words';
import { type EngineSource, launcherIn } from './engine-source';
import type { Step } from './toolchains';

const FORCED_LABEL = 'pan-forced';

const BASE = { BASE: 'origin/${{ github.base_ref }}' };

/** Anything but a plain word is written as JSON, which YAML reads as that same text. */
function scalar(value: string | number | boolean): string {
  const isPlain =
    typeof value !== 'string' || /^(?:[A-Za-z][\w ./@-]*\w|[\w/]*\$\{\{ [\w.]+ \}\})$/.test(value);
  return isPlain ? String(value) : JSON.stringify(value);
}

function stepLines(step: Step, prefix: string): string[] {
  const dir = step.dir === undefined ? '.' : posix.join('.', prefix, step.dir, '.').replace(/\/$/, '');
  const pairs = (values: object): string[] =>
    Object.entries(values).flatMap(([key, value]: [string, string | undefined]) =>
      value === undefined ? [] : `${key}: ${scalar(value)}`,
    );
  const block = (key: string, lines: readonly string[] | undefined): string[] =>
    lines ? [key, ...lines.map((line) => `  ${line}`)] : [];
  return [
    ...pairs({ name: step.name, uses: step.uses, 'working-directory': dir === '.' ? undefined : dir }),
    ...block('with:', step.with && pairs(step.with)),
    ...block('env:', step.env && pairs(step.env)),
    ...block('run: |', step.run),
  ].map((line, index) => `      ${index === 0 ? '- ' : '  '}${line}`);
}

/** Outside the checkout, so that it is no part of the change. A committed engine comes from the base, if that has one. */
function engineStep(source: EngineSource): { step: Step; launcher: string } {
  if (source.kind === 'package') {
    const run = [`npm install --no-audit --no-fund --prefix "$RUNNER_TEMP/pan" ${shellWord(source.spec)}`];
    return { step: { name: 'Install PAN', dir: '', run }, launcher: launcherIn('node_modules/pan-wizard') };
  }
  const run = [
    'git cat-file -e "$BASE:$ENGINE" || BASE=HEAD',
    'mkdir "$RUNNER_TEMP/pan"',
    'git archive "$BASE:$ENGINE" | tar -x -C "$RUNNER_TEMP/pan"',
  ];
  return {
    step: { name: 'Take PAN from the base', env: { ...BASE, ENGINE: source.folder }, run },
    launcher: launcherIn('').slice(1),
  };
}

/** `prefix` leads from the repository's root to the project. */
export function workflowText(source: EngineSource, toolchain: readonly Step[], prefix: string): string {
  const { step, launcher } = engineStep(source);
  const checkout: Step = {
    uses: 'actions/checkout@v4',
    with: {
      ref: '${{ github.event.pull_request.head.sha }}',
      'fetch-depth': 0,
      'persist-credentials': false,
    },
  };
  const check: Step = {
    name: 'Prove what this change calls done',
    dir: '',
    env: {
      ...BASE,
      FORCED: `\${{ contains(github.event.pull_request.labels.*.name, '${FORCED_LABEL}') && 'yes' || '' }}`,
    },
    run: [
      `node "$RUNNER_TEMP/pan/${launcher}" ci check --base "$BASE" --format github \${FORCED:+--allow-forced}`,
    ],
  };
  return `# Written by "pan-tools ci init", and yours to edit. The label ${FORCED_LABEL} accepts a forced gate.
name: PAN

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: \${{ github.workflow }}-\${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
${[checkout, ...toolchain, step, check].flatMap((each) => stepLines(each, prefix)).join('\n')}
`;
}
