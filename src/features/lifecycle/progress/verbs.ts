import { defineVerb } from '../../../verb/verb';
import { barLine, progressReport, progressTable } from './report';

const json = defineVerb({
  name: 'progress',
  aliases: ['progress json'],
  summary: 'Print how far each phase of the current milestone is',
  effect: 'read',
  examples: ['progress'],
  run: (_, { tree }) => progressReport(tree),
});

const table = defineVerb({
  name: 'progress table',
  summary: "Print the milestone's progress as a markdown table",
  effect: 'read',
  examples: ['progress table --raw'],
  run: (_, { tree }) => ({ rendered: progressTable(progressReport(tree)) }),
  raw: ({ rendered }) => rendered,
});

const bar = defineVerb({
  name: 'progress bar',
  summary: "Print the milestone's progress as one line",
  effect: 'read',
  examples: ['progress bar --raw'],
  run(_, { tree }) {
    const report = progressReport(tree);
    return {
      bar: barLine(report),
      percent: report.percent,
      completed: report.total_summaries,
      total: report.total_plans,
    };
  },
  raw: (result) => result.bar,
});

export const verbs = [json, table, bar];
