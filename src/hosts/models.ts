import type { Place } from '../platform/environment';
import type { TargetId, Tier } from './host';
import { servedHost } from './served';

const INHERIT = 'inherit';
/** Each provider's models go by the names that its own host has for them. */
const OWN_HOSTS = new Map<string, TargetId>([
  ['anthropic', 'claude'],
  ['openai', 'codex'],
  ['google', 'gemini'],
]);

/** The model for a tier, by a name that the provider knows; `auto` is the served host's. `inherit` is the session's own. */
export function modelFor(tier: Tier, place: Place, provider: string): string {
  if (tier === 'reasoning') return INHERIT;
  const host = /^auto$/i.test(provider)
    ? (servedHost()?.host ?? 'claude')
    : OWN_HOSTS.get(provider.toLowerCase());
  if (!host) return INHERIT;
  // oxlint-disable-next-line typescript/no-require-imports -- the usual profiles never need an adapter
  const { cheaperModel } = require('./configuration') as typeof import('./configuration');
  return cheaperModel(host, tier, place) ?? INHERIT;
}
