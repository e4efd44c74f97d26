import { counted } from '../../../text/wording';
import { integer, toggle, withDefault } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { compactRoadmap, DEFAULT_KEEP } from './compact';

const compact = defineVerb({
  name: 'roadmap compact',
  summary: "Move finished phases' sections to roadmap-history.md, leaving a stub of each",
  effect: 'write',
  flags: {
    apply: toggle('Do it; without this, only show what would move'),
    keep: withDefault(integer('How many of the latest finished phases stay whole'), DEFAULT_KEEP),
  },
  examples: ['roadmap compact', 'roadmap compact --apply --keep 1'],
  previews: ({ apply }) => !apply,
  orchestrate({ keep }, { transact, dryRun }) {
    const { phases, historyPath, bytesBefore, bytesAfter } = transact((tree) => compactRoadmap(tree, keep));
    return {
      archivable: phases.map(({ number, name }) => ({ number, name })),
      history_path: historyPath,
      bytes_before: bytesBefore,
      bytes_after: bytesAfter,
      applied: !dryRun && phases.length > 0,
      dry_run: dryRun,
    };
  },
  raw({ archivable, applied, history_path, bytes_before, bytes_after }) {
    if (archivable.length === 0) return 'Nothing to compact.';
    const moved = `${counted(archivable.length, 'phase')} to ${history_path} (${bytes_before} to ${bytes_after} bytes)`;
    return applied ? `Moved ${moved}.` : `Would move ${moved}. Add --apply to do it.`;
  },
});

export const verbs = [compact];
