import type { Place } from '../platform/environment';
import type { Tier } from './host';
import { servedHost } from './served';

const INHERIT = 'inherit';

/** The model for a tier, by a name that the served host's provider knows. `inherit` is the session's own. */
export function modelFor(tier: Tier, place: Place): string {
  if (tier === 'reasoning') return INHERIT;
  // oxlint-disable-next-line typescript/no-require-imports -- the usual profiles never need an adapter
  const { cheaperModel } = require('./configuration') as typeof import('./configuration');
  return cheaperModel(servedHost()?.host ?? 'claude', tier, place) ?? INHERIT;
}
