// The only way to a host's binary. It refuses unless the whole test run is isolated.
import { readdirSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';

function hostsFolder() {
  const hasNetwork = Object.values(networkInterfaces()).some((addresses) =>
    addresses.some(({ internal }) => !internal),
  );
  const { PAN_ISOLATED, PAN_TEST_HOSTS } = process.env;
  if (PAN_ISOLATED === '1' && PAN_TEST_HOSTS && !hasNetwork) return PAN_TEST_HOSTS;
  throw new Error(
    'A real host starts only through "npm run test:real" or "npm run bench", with no network but loopback.',
  );
}

export const pinnedBinFolder = (host: string) => join(hostsFolder(), host, 'node_modules', '.bin');

/** OpenCode would download ripgrep for its search and skill tools. Codex brings one. */
export function ripgrepFolder() {
  const vendor = join(
    hostsFolder(),
    'codex',
    'node_modules',
    '@openai',
    `codex-${process.platform}-${process.arch}`,
    'vendor',
  );
  return join(vendor, readdirSync(vendor)[0], 'codex-path');
}
