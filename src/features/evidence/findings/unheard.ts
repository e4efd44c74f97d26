// Reports that lie in a phase's folder and may hold something serious which the ledger does not.
import { isSerious } from '../../../planning/finding-terms';
import type { Phase } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { readVerdictBlock } from '../../../planning/verdict';
import type { Located } from '../../../text/located';
import { scanMarkdown } from '../../../text/markdown';
import { shellWord } from '../../../text/shell-words';
import { phaseFindings } from './ledger';
import { matchFindings } from './matching';
import { parseReport, REPORTERS, reportPath } from './report';

export interface UnheardReport extends Located {
  readonly remedy: string;
}

/** A report with no block at all is an older tool's, and claims nothing. The verification has its own checks. */
export function unheardReports(tree: Tree, phase: Phase): UnheardReport[] {
  const { verdicts, findings } = phaseFindings(tree, phase);
  return REPORTERS.flatMap((judge) => {
    const file = reportPath(tree, phase, judge);
    const source = judge === 'pan-verifier' ? undefined : tree.files.text(file);
    if (source === undefined || !readVerdictBlock(scanMarkdown(source))) return [];
    const record = `pan-tools findings record --phase ${phase.number} --file ${shellWord(file)}`;
    const report = parseReport(file, source, judge);
    if ('problem' in report)
      return {
        file,
        line: report.line,
        message: `This verdict cannot be read: ${report.problem}.`,
        remedy: `Mend it, then run: ${record}`,
      };
    if (verdicts.some(({ record_sig }) => record_sig === report.signature)) return [];
    const known = findings.filter(({ agent, status }) => agent === judge && status !== 'fixed');
    const lost = matchFindings(report.findings, known).find(
      ({ report: said, earlier }) => isSerious(said) && !(earlier && isSerious(earlier)),
    );
    if (!lost) return [];
    const message = `This report was never recorded, and holds a ${lost.report.severity} finding: ${lost.report.summary}`;
    return { file, line: 1, message, remedy: `Run: ${record}` };
  });
}
