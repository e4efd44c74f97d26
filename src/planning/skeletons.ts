// Phase files with their structure in place and nothing claimed yet.
import type { DataRecord } from '../text/data';
import { oneLine } from '../text/lines';
import { renderTable } from '../text/tables';
import { renderFrontmatter } from '../text/yaml-render';

export interface Skeleton {
  readonly keys: DataRecord;
  readonly body: string;
}

export interface Subject {
  /** The name of the phase's folder. */
  readonly phase: string;
  /** Such as "Phase 2: Loans". */
  readonly title: string;
  readonly name: string;
  readonly date: string;
}

export function skeletonText({ keys, body }: Skeleton, moreKeys: DataRecord = {}): string {
  return `${renderFrontmatter({ ...keys, ...moreKeys })}\n${body}\n`;
}

function outline(title: string, ...headings: string[]): string {
  return [`# ${oneLine(title)}`, ...headings.map((heading) => `## ${heading}`)].join('\n\n');
}

export function contextSkeleton({ phase, title, name, date }: Subject): Skeleton {
  return {
    keys: { phase, name, created: date },
    body: outline(`${title} - Context`, 'Decisions', 'Left Open', 'Deferred Ideas'),
  };
}

export function uatSkeleton({ phase, title, name, date }: Subject): Skeleton {
  return {
    keys: { phase, name, created: date, status: 'pending' },
    body: outline(`${title} - Acceptance Tests`, 'Current Test', 'Tests', 'Summary', 'Gaps'),
  };
}

export function verificationSkeleton({ phase, title, date }: Subject, truths: readonly string[]): Skeleton {
  const rows = truths.map((truth, index) => [String(index + 1), truth, 'pending', '-']);
  return {
    keys: { phase, verified: date, status: 'pending', score: `0/${truths.length} truths verified` },
    body: `${outline(`${title} - Verification`)}\n\n${renderTable(['#', 'Truth', 'Status', 'Evidence'], rows)}`,
  };
}

export function planSkeleton(
  { phase }: Subject,
  given: { plan: string; type: string; wave: number },
): Skeleton {
  const parts = ['name', 'files', 'action', 'verify', 'done'].map((tag) => `  <${tag}></${tag}>\n`).join('');
  return {
    keys: {
      phase,
      ...given,
      depends_on: [],
      files_modified: [],
      autonomous: true,
      requirements: [],
      must_haves: { truths: [], artifacts: [], key_links: [] },
    },
    body: `<objective>\n</objective>\n\n<tasks>\n<task type="auto">\n${parts}</task>\n</tasks>\n\n## Review Focus`,
  };
}

export function summarySkeleton({ phase, title, date }: Subject, plan: string): Skeleton {
  return {
    keys: {
      phase,
      plan,
      subsystem: '',
      tags: [],
      duration: '',
      completed: date,
      provides: [],
      'key-files': { created: [], modified: [] },
      'key-decisions': [],
    },
    body: outline(
      `${title} - Plan ${plan} Summary`,
      'Task Commits',
      'Implementation Decisions',
      'Self-Check',
    ),
  };
}
