// The versions of the five hosts that PAN is tested on: about 1.4 GB in all.
import { join } from 'node:path';
import { cacheDir, installPinned } from '../provision.mjs';

const PINNED = {
  claude: { '@anthropic-ai/claude-code': '2.1.358' },
  codex: { '@openai/codex': '0.177.3' },
  gemini: { '@google/gemini-cli': '0.72.0' },
  opencode: { 'opencode-ai': '1.19.5' },
  copilot: { '@github/copilot': '1.0.102' },
};

export function provide() {
  // Claude Code and OpenCode put their binaries in place in an install script.
  for (const [host, packages] of Object.entries(PINNED))
    installPinned(join('hosts', host), packages, { installScripts: true });
  const { PAN_HOSTS } = process.env;
  return { env: { PAN_TEST_HOSTS: join(cacheDir, 'hosts'), ...(PAN_HOSTS && { PAN_HOSTS }) } };
}
