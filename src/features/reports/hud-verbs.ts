import { UsageError } from '../../error';
import { toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { hudView } from './hud/hud';
import { watchHud } from './hud/watch';
import { describePublished, destination, pageFlags, publish } from './publish';
import { hudPath } from './report/places';

const hud = defineVerb({
  name: 'hud',
  summary: 'Write the project as one HTML page: where it is, what is blocked, what it has cost, what is next',
  effect: 'external',
  flags: { ...pageFlags, watch: toggle('Keep the page current until Ctrl-C') },
  examples: ['hud --open', 'hud --watch --open', 'hud --out docs/status.html'],
  async orchestrate({ watch, ...flags }, context) {
    if (watch && flags.stdout)
      throw new UsageError(
        '--watch keeps a file current, and --stdout writes none.',
        'Leave one of them out.',
      );
    const path = destination(context, flags, hudPath(context.tree));
    return watch && !context.dryRun
      ? watchHud(context, path, flags)
      : publish(context, await hudView(context, path), path, flags);
  },
  raw: describePublished,
  document: ({ html }) => html,
});

export const verbs = [hud];
