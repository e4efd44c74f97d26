// How well "learn topics-for --cue" picks the shipped topics.
import { emptyProject } from '../../tests/support/project';
import { printTable } from './measure';
import { OBJECTIVES } from './objectives';

async function main() {
  const project = emptyProject();
  const rows = [];
  for (const [objective, wanted] of OBJECTIVES) {
    const { mode, selected } = await project.run([
      'learn',
      'topics-for',
      '--agent=executor',
      `--cue=${objective}`,
    ]);
    // With no match the verb lists topics by role and says so. A brief then carries none.
    const picked = mode === 'role' ? [] : selected.map(({ name }) => name);
    const listed = selected.length;
    rows.push({
      objective,
      wanted,
      picked,
      listed,
      right: picked.filter((name) => wanted.includes(name)).length,
      rightListed: selected.filter(({ name }) => wanted.includes(name)).length,
    });
  }
  const sum = (count) => rows.reduce((total, row) => total + count(row), 0);
  const wanted = sum((row) => row.wanted.length);
  const scores = (right, given) => [(right / given).toFixed(2), (right / wanted).toFixed(2)];
  printTable(`Topics for ${rows.length} model-labelled objectives`, [
    ['', 'precision', 'recall'],
    [
      'picked by cue',
      ...scores(
        sum((row) => row.right),
        sum((row) => row.picked.length),
      ),
    ],
    [
      'with those listed by role when no cue matches',
      ...scores(
        sum((row) => row.rightListed),
        sum((row) => row.listed),
      ),
    ],
  ]);
  printTable(
    'Where it differs from the labels',
    rows
      .filter((row) => row.right < Math.max(row.wanted.length, row.picked.length))
      .map((row) => [row.objective.slice(0, 60), row.wanted.join(' ') || '-', row.picked.join(' ') || '-']),
  );
}

void main();
