import { defineVerb } from '../../../verb/verb';
import { allTracks, sweepSettled } from '../all-tracks';
import { barLine, progressReport, progressTable } from './report';

const json = defineVerb({
  name: 'progress',
  aliases: ['progress json'],
  summary: 'Print how far each phase of the current milestone is',
  effect: 'read',
  flags: { allTracks },
  examples: ['progress', 'progress --raw', 'progress --all-tracks'],
  run: (input, context) =>
    input.allTracks ? sweepSettled(context, progressReport) : progressReport(context.tree),
  // oxlint-disable-next-line typescript/no-require-imports -- the JSON, which agents ask for all day, needs none of it
  view: (answer, context) => (require('./view') as typeof import('./view')).progressView(answer, context),
});

const table = defineVerb({
  name: 'progress table',
  summary: "Print the milestone's progress as a markdown table",
  effect: 'read',
  flags: { allTracks },
  examples: ['progress table --raw', 'progress table --all-tracks --raw'],
  run(input, context) {
    const reports = input.allTracks
      ? sweepSettled(context, progressReport).tracks
      : [progressReport(context.tree)];
    return { rendered: reports.map(progressTable).join('\n') };
  },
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
