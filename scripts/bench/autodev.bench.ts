// What the unattended loop itself costs: time for each of 200 units, and memory under a host that prints 1 GB.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { shellWord } from '../../src/text/shell-words';
import { panTools } from '../../tests/support/built';
import { BAKERY_FILES, bakery } from '../../tests/support/night-work';
import { projectWith } from '../../tests/support/project';
import { checkout, scratchFolder, writeFiles, writeProgram } from '../../tests/support/scratch';
import { claudeResult } from '../../tests/support/stand-in-hosts';
import { summaryText, verificationText } from '../../tests/support/trees';
import { measure, printTable, REPORT_MEMORY } from './measure';

const [PHASES, PLANS] = [10, 20];
const GIGABYTE = 2 ** 30;

const bin = scratchFolder('bin');
const phases = Array.from({ length: PHASES }, (_, index) => ({ name: `Batch${index + 1}`, plans: PLANS }));
const project = projectWith(bakery(phases));
const env = { ...project.env, PATH: bin + delimiter + project.env.PATH };
writeFiles(project.dir, BAKERY_FILES);
writeFiles(bin, { 'summary.md': summaryText() });
execFileSync(process.execPath, [join(checkout, 'bin', 'install.cjs'), '--claude', '--global'], {
  cwd: project.home,
  env,
});
project.commitAll();

/** Runs the loop on a stand-in for Claude Code, which does `work` and says how long that took it. */
function runLoop(work: string, flags: string) {
  writeFiles(bin, { times: '' });
  writeProgram(
    bin,
    'claude',
    `#!/usr/bin/env bash
[ "$1" = auth ] && exit
here="\${0%/*}" began=$EPOCHREALTIME
read -rd '' prompt
${work}
${claudeResult('Done.')}
echo "$began $EPOCHREALTIME" >> "$here/times"
`,
  );
  const words = `autodev run --hosts claude --auto-approve all ${flags}`.split(' ');
  const began = performance.now();
  const { stdout, stderr, output } = spawnSync(process.execPath, [...REPORT_MEMORY, panTools, ...words], {
    cwd: project.dir,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  const ms = performance.now() - began;
  const { units, stop_reason: reason } = JSON.parse(stdout);
  if (reason !== 'max_units') throw new Error(stdout + stderr.slice(-2000));
  const spans = readFileSync(join(bin, 'times'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  const hostMs = 1000 * spans.reduce((sum, [from, to]) => sum + to - from, 0);
  return { units, ms, ownMs: ms - hostMs, megabytes: Number(output[3]) / 1024 };
}

const usage = { input_tokens: 10, output_tokens: 1 };
const request = JSON.stringify({
  type: 'assistant',
  message: { id: 'one', usage, content: [{ type: 'text', text: 'Kneading. '.repeat(400) }] },
});
const floods = {
  '1 GB of messages': runLoop(`yes ${shellWord(request)} | head -c ${GIGABYTE}; echo`, '--max-units 1'),
  '1 GB on one line': runLoop(`head -c ${GIGABYTE} /dev/zero; echo`, '--max-units 1'),
  '1 GB on standard error': runLoop(`yes Kneading | head -c ${GIGABYTE} >&2`, '--max-units 1'),
};

const ENGINE = `${shellWord(process.execPath)} ${shellWord(panTools)}`;
const verdict =
  '```pan-verdict\n{"contract":"1.0","agent":"pan-reviewer","phase":"%s","outcome":"pass","findings":[]}\n```\n';
writeFiles(bin, { 'verification.md': verificationText({ phase: '%s' }), 'review.md': verdict });
const long = runLoop(
  `[[ $prompt =~ Your\\ task.*\\ brief\\ ([a-z]+)\\ 0?([0-9]+)(-[0-9]+)? ]]
role=\${BASH_REMATCH[1]} phase=\${BASH_REMATCH[2]} plan=\${BASH_REMATCH[3]}
printf -v padded %02d $phase
stem=.planning/phases/$padded-batch$phase/$padded
if [ $role = executor ]; then
  echo "exports.part = '$plan';" > src/batch$phase.js
  cp "$here/summary.md" $stem$plan-summary.md
  git add -A && git commit -qm "feat($padded$plan): bake"
else
  [ $role = reviewer ] && kind=review || kind=verification
  printf -- "$(cat "$here/$kind.md")\\n" $phase > $stem-$kind.md
  ${ENGINE} findings record --phase $phase --file $stem-$kind.md >&2
fi`,
  '--max-units 200',
);

const [{ ms: emptyMs }] = measure([], 11);
const perUnit = long.ownMs / long.units;
printTable(`The loop's own share of ${long.units} units, with the baselines and gates between them`, [
  ['ms a unit', 'in empty Node scripts', 'MB'],
  [perUnit.toFixed(0), (perUnit / emptyMs).toFixed(1), long.megabytes.toFixed(0)],
]);
printTable('One unit whose host prints', [
  ['', 's', 'MB'],
  ...Object.entries(floods).map(([name, { ms, megabytes }]) => [
    name,
    (ms / 1000).toFixed(1),
    megabytes.toFixed(0),
  ]),
]);
