// Real hosts that the engine starts by itself, each session against a fresh script.
import { delimiter } from 'node:path';
import type { HostId } from '../../../src/hosts/host';
import { writeFiles } from '../../support/scratch';
import { claude } from './drivers/claude';
import { codex } from './drivers/codex';
import { copilot } from './drivers/copilot';
import { gemini } from './drivers/gemini';
import { opencode } from './drivers/opencode';
import type { Refusal } from './model-server';
import { pinnedBinFolder } from './pinned-hosts';
import type { Sandbox } from './sandbox';

export const DRIVERS = { claude, codex, gemini, opencode, copilot };

/** Signs the sandbox's user in to `host`, and gives the variables that lead it to the model at `modelUrl`. */
export function signIn(box: Sandbox, host: HostId, modelUrl: string) {
  // The engine chooses Codex's flags, so the way to the scripted model has to be in the user's own file.
  const flags = codex.args({ words: '', modelUrl, logDir: '', asksPermission: false });
  writeFiles(box.home, {
    '.codex/config.toml': flags.flatMap((flag) => /^--config=(.*)/.exec(flag)?.[1] ?? []).join('\n'),
    ...DRIVERS[host].userFiles?.({ home: box.home, project: box.project }),
  });
  box.env.PATH = pinnedBinFolder(host) + delimiter + box.env.PATH;
  return DRIVERS[host].env(modelUrl);
}

/** Claude Code reads a limit as a subscription's only when it is signed in with one. */
export const SUBSCRIBER = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'not-a-real-token' };

export const subscriptionLimit = (resetsAt: number): Refusal => ({
  status: 429,
  headers: {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(resetsAt),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  },
  json: { type: 'error', error: { type: 'rate_limit_error', message: 'No' } },
});
