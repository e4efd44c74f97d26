import { currentMilestone } from '../../../planning/current-milestone';
import { donePlanCount } from '../../../planning/phases';
import { measureProgress, progressBar } from '../../../planning/progress';
import type { RootReport, Tree } from '../../../planning/tree';
import { renderTable } from '../../../text/tables';
import { counted } from '../../../text/wording';
import { CONTRACT } from '../contract';
import { progressStatus } from './stage';

export interface ProgressReport extends RootReport {
  readonly contract: string;
  readonly milestone_version: string | null;
  readonly milestone_name: string | null;
  readonly phases: readonly {
    number: string;
    name: string;
    plans: number;
    summaries: number;
    status: string;
  }[];
  readonly completed_phases: number;
  readonly total_plans: number;
  readonly total_summaries: number;
  readonly percent: number;
}

export function progressReport(tree: Tree): ProgressReport {
  const milestone = currentMilestone(tree);
  const { phases, completedPhases, totalPlans, completedPlans, percent } = measureProgress(tree);
  return {
    contract: CONTRACT,
    ...tree.describeRoot(),
    milestone_version: milestone?.version ?? null,
    milestone_name: milestone?.name ?? null,
    phases: phases.map((phase) => ({
      number: phase.padded,
      name: phase.name,
      plans: phase.plans.length,
      summaries: donePlanCount(phase),
      status: progressStatus(phase),
    })),
    completed_phases: completedPhases,
    total_plans: totalPlans,
    total_summaries: completedPlans,
    percent,
  };
}

export function barLine(report: ProgressReport): string {
  const { percent, completed_phases, phases, total_summaries, total_plans } = report;
  return `${progressBar(percent, 20)} (${completed_phases} of ${counted(phases.length, 'phase')}, ${total_summaries} of ${counted(total_plans, 'plan')})`;
}

export function progressTable(report: ProgressReport): string {
  const milestone = [report.milestone_version, report.milestone_name].filter(Boolean).join(' ') || 'Progress';
  const title = report.track ? `${report.track}: ${milestone}` : milestone;
  const rows = report.phases.map(({ number, name, plans, summaries, status }) => [
    number,
    name,
    `${summaries}/${plans}`,
    status,
  ]);
  return `# ${title}\n\n**Progress:** ${barLine(report)}\n\n${renderTable(['Phase', 'Name', 'Plans', 'Status'], rows)}\n`;
}
