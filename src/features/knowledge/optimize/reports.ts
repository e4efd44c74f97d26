// optimization/reports/: the engine's analyses, and the optimizer's reports with the actions that they propose.
import { join } from 'node:path';
import { PanError } from '../../../error';
import type { Tree } from '../../../planning/tree';
import { isoTime } from '../../../platform/clock';
import { fileFacts } from '../../../platform/files';
import { asRecord, type Data, type DataRecord, isList, valueAt } from '../../../text/data';
import { scanMarkdown, textOf } from '../../../text/markdown';
import { tryParse } from '../../../text/settings-syntax';

export interface Report {
  readonly name: string;
  readonly path: string;
  readonly type: 'analysis' | 'report';
  readonly modified: string;
}

export const analysisPath = (tree: Tree, id: string): string =>
  tree.path('optimization', 'reports', `${id}-analysis.json`);
export const reportPath = (tree: Tree, id: string): string =>
  tree.path('optimization', 'reports', `${id}-opt-report.md`);

/** Newest first. */
export function listReports(tree: Tree): Report[] {
  const folder = tree.path('optimization', 'reports');
  return tree.files
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && /\.(?:md|json)$/i.test(name))
    .map(({ name }): Report => {
      const path = `${folder}/${name}`;
      const modified = isoTime(fileFacts(join(tree.root.projectDir, path))?.modifiedMs ?? 0);
      return { name, path, type: /\.md$/i.test(name) ? 'report' : 'analysis', modified };
    })
    .sort((a, b) => (a.modified > b.modified ? -1 : 1));
}

/** By its name or its path. Without either, the latest. */
export function requireReport(tree: Tree, wanted: string | undefined): Report {
  const name = wanted?.split(/[\\/]/).at(-1)?.toLowerCase();
  const report = listReports(tree).find(
    (one) => one.type === 'report' && (!name || one.name.toLowerCase() === name),
  );
  if (report) return report;
  throw new PanError(
    'report_not_found',
    `There is no report ${wanted ? `${wanted} ` : ''}in ${tree.path('optimization', 'reports')}.`,
    {
      remedy: 'See what there is with "pan-tools optimize list", or have one written with /pan:learn.',
    },
  );
}

/** Those of its last JSON block. An earlier block may be a quoted setting, and is never taken in its place. */
export function readActions(tree: Tree, { path }: Report): DataRecord[] {
  const document = scanMarkdown(tree.files.text(path) ?? '');
  const fence = document.fences.findLast(({ info }) => /^json/i.test(info));
  const block: Data | undefined = fence && tryParse('actions.json', textOf(document, fence));
  const actions = isList(block) ? block : valueAt(block, ['actions']);
  if (isList(actions)) return actions.map(asRecord);
  throw new PanError(
    'report_unreadable',
    fence
      ? `${path}, line ${fence.from}: the block is not a JSON list of actions.`
      : `${path} has no JSON block of actions.`,
    {
      remedy:
        'End it with a fenced json block such as [{"type": "note", "target": "AGENTS.md", "description": "…", "content": "…"}].',
    },
  );
}
