import assert from 'node:assert/strict';
import { test } from 'node:test';
import { previewMilestone } from '../../../src/features/reports/preview/milestone';
import { forecastSum } from '../../../src/features/reports/preview/resampling';
import { projectOf } from '../../support/project';

/** Phases closed on these days of March, with these costs, and then `open` more. */
function history(days: number[], open: number, costs: number[] = []) {
  const numbers = Array.from({ length: days.length + open }, (_, index) => index + 1);
  const item = (number: number, day = days[number - 1]) =>
    day
      ? `- [x] **Phase ${number}: Batch** (completed 2027-03-${String(day).padStart(2, '0')})`
      : `- [ ] **Phase ${number}: Batch**`;
  const row = (cost_usd: number, index: number) =>
    `${JSON.stringify({ v: 5, ts: '2027-03-01T10:00:00Z', phase: String(index + 1), input_tokens: 10, cost_usd })}\n`;
  return projectOf({
    'roadmap.md': `# Roadmap\n\n## Phases\n\n${numbers.map((number) => item(number)).join('\n')}\n\n${numbers.map((number) => `### Phase ${number}: Batch\n**Goal:** Bread\n`).join('\n')}`,
    'metrics/tokens.jsonl': costs.map(row).join(''),
  });
}

test('a steady pace and a steady cost give the date and the sum that arithmetic gives', () => {
  const forecast = previewMilestone(history([1, 3, 5, 7], 3, [4, 4, 4, 4]).tree(), '2027-03-07');

  assert.deepEqual([forecast.phases_remaining, forecast.eta_date], [3, '2027-03-13']);
  assert.deepEqual(forecast.cost_remaining, { low: 12, likely: 12, high: 12, confidence_pct: 60 });
  assert.deepEqual([forecast.bottleneck.phase, forecast.bottleneck.blocks, forecast.notes], ['5', 2, []]);
});

test('an uneven pace gives a range, inside what the quickest and the slowest phase allow', () => {
  const { eta_range, eta_date, days_per_phase } = previewMilestone(
    history([1, 2, 5, 10], 2).tree(),
    '2027-03-10',
  );

  assert.deepEqual(days_per_phase, [1, 3, 5]);
  assert.deepEqual([eta_range, eta_date], [{ earliest: '2027-03-12', latest: '2027-03-20' }, '2027-03-16']);
});

test('phases that were closed on one day do not make the rest take no time', () => {
  assert.equal(previewMilestone(history([1, 1, 1, 1], 20).tree(), '2027-03-01').eta_date, '2027-03-06');
});

test('with too few samples it says so, and gives neither date nor cost', async () => {
  const forecast = await history([1, 3], 2, [4, 4]).run('preview milestone');

  assert.deepEqual(
    [forecast.eta_date, forecast.eta_range, forecast.confidence_pct, forecast.cost_remaining],
    [null, null, null, null],
  );
  assert.match(forecast.notes.join('\n'), /^No date yet: .* there is 1\.\nNo cost yet: .* there are 2\.$/);
});

test('a project that has stood still is told what the dates assume, and a finished one gets none', () => {
  assert.match(
    previewMilestone(history([1, 3, 5, 7], 1, [1, 1, 1]).tree(), '2027-04-06').notes[0],
    /No phase has been finished for 30 days/,
  );
  assert.deepEqual(previewMilestone(history([1, 3, 5, 7], 0).tree(), '2027-04-06').notes, [
    'No phase is left to do.',
  ]);
});

test('on simulated projects the range holds the outcome as often as it claims', () => {
  let seed = 7;
  const phaseLength = () => -3 * Math.log((seed = (seed * 16_807) % 2_147_483_647) / 2_147_483_647);
  const outcomes = Array.from({ length: 150 }, () => {
    const { low, high, confidence_pct } = forecastSum(Array.from({ length: 6 }, phaseLength), [1, 1, 1]);
    const actual = phaseLength() + phaseLength() + phaseLength();
    return { isInside: actual >= low && actual <= high, confidence_pct };
  });

  const percent = (100 * outcomes.filter(({ isInside }) => isInside).length) / outcomes.length;

  assert.ok(
    Math.abs(percent - outcomes[0].confidence_pct) <= 10,
    `${percent}% against ${outcomes[0].confidence_pct}%`,
  );
});

test('a year that cannot be meant is left out of the pace', () => {
  for (const year of ['9999', '0227']) {
    const project = history([1, 3, 5, 7, 9], 80);
    project.edit('roadmap.md', '2027-03-01', `${year}-03-01`);
    assert.deepEqual(previewMilestone(project.tree(), '2027-03-09').days_per_phase, [2, 2, 2]);
  }
});
