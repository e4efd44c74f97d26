// The rules of the link graph.
import { posix } from 'node:path';
import { groupBy } from '../../../text/groups';
import { didYouMean } from '../../../text/suggest';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import type { Check, CheckGroup, Severity } from '../formats/check-report';
import { compiledPattern } from '../promises/key-links';
import { leadingPath, pathsNamed } from '../promises/project-files';
import { type Graph, readGraph, type Roots } from './graph';
import type { Mention } from './mentions';

const SEVERITIES = {
  'F-001': 'error',
  'F-002': 'error',
  'F-003': 'warning',
  'F-004': 'warning',
  'B-001': 'error',
  'B-002': 'warning',
  'A-001': 'error',
  'A-002': 'warning',
  'A-004': 'warning',
} satisfies Record<string, Severity>;

type Code = keyof typeof SEVERITIES;

export interface LinkFinding {
  readonly code: Code;
  readonly severity: Severity;
  readonly source: string;
  readonly source_line: number;
  readonly target: string;
  readonly detail: string;
}

export interface LinkVerdict {
  readonly ok: boolean;
  readonly strict: boolean;
  readonly summary: {
    readonly status: 'pass' | 'fail';
    readonly total_findings: number;
    readonly errors: number;
    readonly warnings: number;
    readonly doc_files_scanned: number;
    readonly source_files_scanned: number;
    readonly anchors_found: number;
    readonly forward_links_found: number;
    readonly backlink_contracts_checked: number;
  };
  readonly findings: readonly LinkFinding[];
}

function found(
  code: Code,
  { source, line }: Pick<Mention, 'source' | 'line'>,
  target: string,
  detail: string,
): LinkFinding {
  return { code, severity: SEVERITIES[code], source, source_line: line, target, detail };
}

/** One file may well be all the code that a document has, so B-002 never fails a run. */
function fails({ code, severity }: LinkFinding, strict: boolean): boolean {
  return severity === 'error' || (strict && code !== 'B-002');
}

export function validateLinks(
  context: ReadContext,
  { strict = false, ...roots }: Roots & { strict?: boolean } = {},
): LinkVerdict {
  const graph = readGraph(context, roots);
  const findings = [
    ...graph.mentions.flatMap((mention) => checkMention(graph, mention) ?? []),
    ...graph.keyLinks.flatMap((link) => checkKeyLink(context, link)),
    ...checkContracts(graph),
  ];
  const ok = !findings.some((finding) => fails(finding, strict));
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const anchors = graph.mentions.filter(({ kind }) => kind === 'anchor').length;
  const summary: LinkVerdict['summary'] = {
    status: ok ? 'pass' : 'fail',
    total_findings: findings.length,
    errors,
    warnings: findings.length - errors,
    doc_files_scanned: graph.scanned.documents,
    source_files_scanned: graph.scanned.sources,
    anchors_found: anchors,
    forward_links_found: graph.mentions.length - anchors + graph.keyLinks.length,
    backlink_contracts_checked: graph.contracts.length,
  };
  return { ok, strict, summary, findings };
}

function checkMention({ targets }: Graph, mention: Mention): LinkFinding | undefined {
  const { id, kind, source } = mention;
  if (!id) return found('A-004', mention, id, 'The anchor names no document.');
  const target = targets.resolve(id, source);
  if (!target)
    return found(
      kind === 'link' ? 'F-001' : 'A-001',
      mention,
      id,
      `The ${kind} to ${id} leads to no file.${didYouMean(targets.namesake(id))}`,
    );
  const { path, section } = target;
  if (section === undefined || targets.heading(path, section)) return undefined;
  const detail = `${path} has no section "${section}".${didYouMean(targets.closestSection(path, section))}`;
  return found(kind === 'link' ? 'F-002' : 'A-002', mention, id, detail);
}

function checkKeyLink(context: ReadContext, link: Graph['keyLinks'][number]): LinkFinding[] {
  const { from, to, pattern, source } = link;
  const missing = describesThePresent(context, source)
    ? [from, to].filter((end) => leadingPath(end) && pathsNamed(context.project, end).length === 0)
    : [];
  return [
    ...missing.map((end) => found('F-003', link, end, `The key link names ${end}, which does not exist.`)),
    ...(pattern && !compiledPattern(pattern)
      ? [found('F-004', link, pattern, `The key link's pattern "${pattern}" is no regular expression.`)]
      : []),
  ];
}

/** A plan without a summary names files that are still to come, and an archived one those of its day. */
function describesThePresent({ tree }: ReadContext, path: string): boolean {
  if (
    !/(?:^|\/)(?:phases|quick|milestones)\/.*plan\.md$/i.test(path) ||
    !path.startsWith(`${tree.root.treeDir}/`)
  )
    return true;
  const summary = posix
    .basename(path)
    .toLowerCase()
    .replace(/plan\.md$/, 'summary.md');
  return (
    !path.includes('/milestones/') &&
    tree.files.list(posix.dirname(path)).some(({ name }) => name.toLowerCase() === summary)
  );
}

function checkContracts({ contracts, mentions, targets }: Graph): LinkFinding[] {
  const anchors = contracts.length > 0 ? mentions.filter(({ kind, id }) => kind === 'anchor' && id) : [];
  const byTarget = groupBy(anchors, ({ id, source }) => targets.resolve(id, source)?.path);
  return contracts.flatMap((contract) => {
    const { source: path } = contract;
    const [only, another] = new Set(
      byTarget.get(path)?.flatMap(({ source }) => (source === path ? [] : source)),
    );
    if (only === undefined)
      return found(
        'B-001',
        contract,
        path,
        `It asks for a mention in the code, and no comment says "@pan: ${path}".`,
      );
    return another === undefined ? found('B-002', contract, path, `Only ${only} anchors it.`) : [];
  });
}

export function linkChecks({ findings, summary, strict }: LinkVerdict): CheckGroup {
  const check = (name: string, letter: string, fact: string): Check => ({
    name,
    fact,
    findings: findings
      .filter(({ code }) => code.startsWith(letter))
      .map((finding) => ({
        code: finding.code,
        severity: fails(finding, strict) ? 'error' : 'warning',
        file: finding.source,
        line: finding.source_line,
        message: finding.detail,
      })),
  });
  return {
    title: 'Links',
    checks: [
      check(
        'links',
        'F',
        `${summary.forward_links_found} in ${counted(summary.doc_files_scanned, 'document')}`,
      ),
      check(
        'anchors',
        'A',
        `${summary.anchors_found} in ${counted(summary.source_files_scanned, 'source file')}`,
      ),
      check('code mentions', 'B', `asked for by ${counted(summary.backlink_contracts_checked, 'document')}`),
    ],
  };
}
