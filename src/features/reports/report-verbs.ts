import { type Phase, requirePhase } from '../../planning/phases';
import { counted } from '../../text/wording';
import type { OutsideContext } from '../../verb/context';
import { phaseId, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import {
  describePublished,
  destination,
  type PageFlags,
  pageFlags,
  publish,
  type Published,
  readAfresh,
} from './publish';
import { phaseReport } from './report/phase-report';
import { indexPath, pathBetween, reportPath } from './report/places';
import { reportedPhases, timelineView } from './report/timeline';

async function publishReport(
  context: OutsideContext,
  phase: Phase,
  flags: PageFlags,
  isIndexed = context.tree.files.kind(indexPath(context.tree)) === 'file',
): Promise<Published & { phase: string }> {
  const path = destination(context, flags, reportPath(context.tree, phase));
  const links = isIndexed
    ? [{ label: 'All phases', target: pathBetween(path, indexPath(context.tree)) }]
    : [];
  return {
    phase: phase.padded,
    ...publish(context, { ...(await phaseReport(context, phase)), links }, path, flags),
  };
}

async function publishIndex(context: OutsideContext, flags: PageFlags, isBundle = false): Promise<Published> {
  const path = destination(
    context,
    flags,
    isBundle ? context.tree.path('report-bundle.html') : indexPath(context.tree),
  );
  return publish(context, await timelineView(context, path, isBundle), path, flags);
}

const one = defineVerb({
  name: 'report phase',
  summary: "Write a phase's story as one HTML page",
  effect: 'external',
  args: { phase: phaseId('The phase') },
  flags: pageFlags,
  examples: ['report phase 2 --open', 'report phase 2 --stdout'],
  orchestrate: async ({ phase, ...flags }, context) => ({
    action: 'phase',
    ...(await publishReport(context, requirePhase(context.tree, phase), flags)),
  }),
  raw: describePublished,
  document: ({ html }) => html,
});

const index = defineVerb({
  name: 'report index',
  summary: 'Write a timeline of all phases as one HTML page, with links to their reports',
  effect: 'external',
  flags: { ...pageFlags, bundle: toggle("Put every phase's report into the page, to send as one file") },
  examples: ['report index --open', 'report index --bundle --out review.html'],
  orchestrate: async ({ bundle, ...flags }, context) => ({
    action: 'index',
    ...(await publishIndex(context, flags, bundle)),
  }),
  raw: describePublished,
  document: ({ html }) => html,
});

const all = defineVerb({
  name: 'report all',
  summary: 'Write the report of every phase that has a folder, and the index',
  effect: 'external',
  flags: { open: toggle('Open the index in the browser'), theme: pageFlags.theme },
  examples: ['report all --open'],
  async orchestrate({ open, theme }, context) {
    const reports = [];
    for (const phase of reportedPhases(context.tree)) {
      context.showProgress(`Phase ${phase.number}`);
      reports.push(await publishReport(context, phase, { theme }, true));
    }
    // The index links to the reports that exist, so it needs a reading from after they were written.
    return { action: 'all', reports, index: await publishIndex(readAfresh(context), { open, theme }) };
  },
  raw: ({ reports, index: published }) =>
    `${counted(reports.length, 'report')}, ${reports.filter(({ written }) => written).length} of them written anew.\n${describePublished(published)}`,
});

export const verbs = [one, index, all];
