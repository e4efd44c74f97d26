import { asText, textAt, valueAt } from '../../text/data';
import { countAt, type HeadlessRecipe } from './recipe';

export const opencode: HeadlessRecipe = {
  // Without a title it spends a request on making one up.
  args: ({ autoApprove, model }) => [
    'run',
    '--format=json',
    '--title=PAN',
    model && `--model=${model}`,
    autoApprove && '--auto',
  ],
  hasSlowRecords: true,
  telling: /"type":"(?:step_finish|text|error)"|"status":"error"/,
  read(event) {
    const [type, part] = [textAt(event, 'type'), valueAt(event, ['part'])];
    if (type === 'error') {
      const [name, message] = [textAt(event, 'error', 'name'), textAt(event, 'error', 'data', 'message')];
      const status = countAt(event, 'error', 'data', 'statusCode');
      return { error: { message: `${name}: ${message ?? 'no message'}`, status } };
    }
    if (type === 'text') return { said: textAt(part, 'text') };
    if (type !== 'step_finish')
      return { denied: /rejected permission|rule which prevents/.test(textAt(part, 'state', 'error') ?? '') };
    const tokens = (...path: string[]): number => countAt(part, 'tokens', ...path);
    const use = {
      model: undefined,
      input: tokens('input'),
      output: tokens('output') + tokens('reasoning'),
      cacheRead: tokens('cache', 'read'),
      cacheWrite: tokens('cache', 'write'),
      // It says 0 for a model whose price it does not know.
      usd: countAt(part, 'cost') || undefined,
    };
    return { session: textAt(event, 'sessionID'), request: { id: textAt(part, 'id'), use } };
  },
  failures: [
    ['signed_out', /ProviderAuthError/],
    ['context_overflow', /ContextOverflowError/],
    ['bad_request', /Model ?not ?found/i],
  ],
  // It lists the models of those providers that it can reach.
  isSignedIn({ configured, ask }) {
    const model = asText(configured('model')) ?? '';
    const provider = model.slice(0, model.indexOf('/') + 1);
    const offered = ask('models').stdout.split('\n');
    return offered.some((line) => line.includes('/') && line.startsWith(provider)) || undefined;
  },
  signIn: 'Run "opencode auth login" for the provider of your model.',
};
