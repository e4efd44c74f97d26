import { PanError } from '../../error';
import { nowMs } from '../../platform/clock';
import type { Place } from '../../platform/environment';
import { runPatiently } from '../../platform/processes/patient-run';
import { configured } from '../configuration';
import type { Host } from '../host';
import type { HostFailure } from './recipe';
import { HEADLESS } from './recipes';
import { hostProgram, runHeadless } from './run';

const PATIENCE_SECONDS = 90;
/** Only a host that is signed in gets these answers. */
const SIGNED_IN: ReadonlySet<HostFailure> = new Set(['usage_limit', 'rate_limit', 'overloaded']);

/**
 * Throws for a host that is missing or signed out. No credential is read: the host is asked, and where it has
 * no way to say, it is sent one line, which costs nothing if it is signed out.
 */
export async function requireSignedIn(
  place: Place,
  host: Host,
  { maySend }: { maySend: boolean },
): Promise<void> {
  const recipe = HEADLESS[host.id];
  const program = hostProgram(place, host);
  const known = recipe.isSignedIn({
    env: place.env,
    configured: (...key) => configured(host, place, key),
    ask: (...args) => runPatiently(place, [program, ...args], PATIENCE_SECONDS),
  });
  if (known ?? !maySend) return;
  const refusal = known === false ? '' : await refusalOfOneLine(place, host);
  if (refusal === undefined) return;
  throw new PanError(
    'host_signed_out',
    `${host.title} is not signed in.${refusal && ` It says: ${refusal}`}`,
    {
      remedy: recipe.signIn,
      data: { host: host.id },
    },
  );
}

async function refusalOfOneLine(place: Place, host: Host): Promise<string | undefined> {
  const deadline = nowMs() + PATIENCE_SECONDS * 1000;
  const task = { prompt: 'Use no tool, and answer with the one word "ready".', autoApprove: false };
  const { failure } = await runHeadless(place, host, task, () => nowMs() > deadline);
  return failure && !SIGNED_IN.has(failure.kind) ? failure.message : undefined;
}
