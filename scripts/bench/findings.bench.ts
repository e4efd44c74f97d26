// The findings ledger, at the size of a long project and at ten times that.
import { panTools } from '../../tests/support/built';
import { CRASH, DOUGH, NAMING, reportText } from '../../tests/support/judges';
import { scratchFolder, writeFiles } from '../../tests/support/scratch';
import { treeFiles } from '../../tests/support/trees';
import { measure, printMeasured } from './measure';

/** Every other finding is dismissed, so that recording has suppressions to look through. */
function ledger(findings: number) {
  const rows = Array.from({ length: findings }, (_, index) => {
    const id = `f_${index.toString(16).padStart(10, '0')}`;
    const origin = { phase: `0${(index % 3) + 1}`, milestone: null, agent: 'pan-reviewer' };
    const finding = {
      ...NAMING,
      where: `src/part-${index % 50}.js:1`,
      summary: `${NAMING.summary} ${index}`,
    };
    const dismissal = {
      kind: 'disposition',
      id,
      disposition: 'dismissed',
      reason: 'Our word',
      file_sha: '0',
    };
    return [{ kind: 'finding', id, ...origin, ...finding }, ...(index % 2 ? [dismissal] : [])];
  });
  return rows
    .flat()
    .map((row) => `${JSON.stringify({ v: 1, ...row })}\n`)
    .join('');
}

const subjects = [1000, 10_000].flatMap((findings) => {
  const dir = scratchFolder();
  const text = ledger(findings);
  writeFiles(
    `${dir}/.planning`,
    treeFiles({ phases: [{ name: 'Dough', plans: 1, done: 1 }, 'Oven', 'Boxes'] }),
  );
  const prepare = () =>
    writeFiles(`${dir}/.planning`, {
      'findings.jsonl': text,
      [`${DOUGH}/01-review.md`]: reportText([CRASH, NAMING]),
    });
  const calls = {
    'findings record': `--phase 1 --file .planning/${DOUGH}/01-review.md --no-commit`,
    'findings list': '--phase 1 --severity high',
  };
  return Object.entries(calls).map(([verb, flags]) => ({
    name: `${verb}, ${findings} findings`,
    dir,
    prepare,
    args: [panTools, ...`${verb} ${flags}`.split(' ')],
  }));
});
printMeasured('The findings ledger', measure(subjects, 11));
