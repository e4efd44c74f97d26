import type { HostId } from '../host';
import type { HookDialect } from './event';

const HOSTS: readonly HostId[] = ['claude', 'codex', 'gemini', 'opencode', 'copilot'];

export function dialectOf(name: string | undefined): { host: HostId; dialect: HookDialect } | undefined {
  const host = HOSTS.find((id) => id === name);
  // oxlint-disable-next-line typescript/no-require-imports -- a hook runs on every tool call, and needs one
  return host && { host, dialect: (require(`./${host}`) as { dialect: HookDialect }).dialect };
}
