import { asList, asRecord, textAt, valueAt } from '../../text/data';
import { countAt, type HeadlessRecipe } from './recipe';

const SIGN_IN_VARIABLES = ['COPILOT_PROVIDER_BASE_URL', 'COPILOT_GITHUB_TOKEN', 'GH_TOKEN'];

export const copilot: HeadlessRecipe = {
  // `--yolo` would also open every path and address.
  args: ({ autoApprove, model }, { usageFile, session }) => [
    '--output-format=json',
    '--no-ask-user',
    `--session-id=${session}`,
    `--usage-output-file=${usageFile}`,
    model && `--model=${model}`,
    autoApprove && '--allow-all-tools',
  ],
  takesSessionId: true,
  telling: /"type":"(?:assistant\.message|session\.error)"|"code":"denied"/,
  read(event) {
    const [type, data] = [textAt(event, 'type'), valueAt(event, ['data'])];
    if (type === 'session.error') {
      const message = `${textAt(data, 'errorType')}: ${textAt(data, 'message')}`;
      return { error: { message, status: countAt(data, 'statusCode') } };
    }
    if (type === 'assistant.message') return { said: textAt(data, 'content') };
    return { denied: textAt(data, 'error', 'code') === 'denied' };
  },
  readUsageFile: (content) =>
    Object.entries(asRecord(valueAt(content, ['modelMetrics']))).map(([model, metrics]) => {
      const tokens = (kind: string): number => countAt(metrics, 'usage', `${kind}Tokens`);
      const [cacheRead, cacheWrite] = [tokens('cacheRead'), tokens('cacheWrite')];
      const input = Math.max(0, tokens('input') - cacheRead - cacheWrite);
      return { model, input, output: tokens('output'), cacheRead, cacheWrite };
    }),
  failures: [
    ['usage_limit', /^quota:/],
    ['signed_out', /^authentication:|No authentication information/],
    ['context_overflow', /^context_limit:/],
  ],
  isSignedIn: ({ env, configured }) =>
    SIGN_IN_VARIABLES.some((name) => env[name]) ||
    asList(configured('loggedInUsers')).length > 0 ||
    undefined,
  signIn: 'Start "copilot" and type /login, or set COPILOT_GITHUB_TOKEN.',
};
