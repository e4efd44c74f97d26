import { readConfig } from '../../planning/config';
import { requirePhase } from '../../planning/phases';
import { choice, optional, phaseId, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { formatFlag, renderAs } from './formats/render';
import { gateChecks } from './gate/as-checks';
import { gatherCodeEvidence } from './gate/gather';
import { gateSettings, judge } from './gate/judge';
import { noteVerdict } from './gate/last-refusal';
import { readPapers } from './gate/papers';
import { gateView, letsThrough } from './gate/report';

const gate = defineVerb({
  name: 'phase gate',
  summary: "Say whether a phase is done, by running its tests and checking its plans' promises",
  effect: 'external',
  args: { phase: phaseId('The phase') },
  flags: {
    mode: optional(
      choice('With warn, list the reasons but exit 0 (default: workflow.phase_gate)', ['enforce', 'warn']),
    ),
    fresh: toggle('Run the tests even if the engine has run them on this code'),
    format: formatFlag,
  },
  examples: ['phase gate 2 --raw', 'phase gate 2 --fresh'],
  async orchestrate({ phase, mode, fresh }, context) {
    const { tree, dryRun } = context;
    const settings = gateSettings(readConfig(tree));
    const papers = readPapers(tree, requirePhase(tree, phase));
    const code = await gatherCodeEvidence(context, papers, { fresh, recallOnly: dryRun });
    const verdict = judge(papers, code, { ...settings, mode: mode ?? settings.mode });
    noteVerdict(context, papers.phase, verdict);
    return verdict;
  },
  view(verdict, { tree }, { phase }) {
    const { number, complete } = requirePhase(tree, phase);
    const next = !letsThrough(verdict)
      ? { reason: 'Follow each remedy, then ask again.', command: `pan-tools phase gate ${number} --raw` }
      : {
          command: complete
            ? `pan-tools report phase ${number} --open`
            : `pan-tools phase complete ${number}`,
        };
    return { ...gateView(verdict), next };
  },
  render(verdict, { format }, project) {
    const groups = [{ title: `Phase ${verdict.phase}`, checks: gateChecks(verdict) }];
    return renderAs(format, verdict, { title: 'phase gate', ok: letsThrough(verdict), groups }, project);
  },
  passes: letsThrough,
  alwaysGates: true,
});

export const verbs = [gate];
