// The one detector of credentials. It goes by what a secret really looks like, never by a word in a path.
import { lineNumberAt } from '../../text/lines';

export interface Secret {
  readonly kind: string;
  readonly line: number;
  readonly value: string;
}

const SHAPES: readonly (readonly [kind: string, shape: RegExp])[] = [
  [
    'private key',
    /-----BEGIN (?:[A-Z]{2,10} ){0,2}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|\\r|[\w-]{3,20}: .{0,80}){1,8}[A-Za-z\d+/]{40}/g,
  ],
  ['AWS access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ['GitHub token', /\b(?:gh[opusr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255})\b/g],
  ['GitLab token', /\bglpat-[\w-]{20,255}/g],
  ['npm token', /\bnpm_[A-Za-z\d]{36}\b/g],
  ['Slack token', /\bxox[abeprs]-\d[A-Za-z\d-]{20,255}/g],
  ['Stripe live key', /\b[sr]k_live_[A-Za-z\d]{20,255}/g],
  ['Google API key', /\bAIza[\w-]{35}(?![\w-])/g],
  ['model provider key', /\bsk-(?:(?:ant|proj|svcacct|admin)-[\w-]{32,255}|[A-Za-z\d]{40,255})/g],
];
const PLACEHOLDER = /example|placeholder|your[_-]|(.)\1{9}/i;

const KEY_FILE = /^(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.netrc|\.pgpass|.+\.(?:p12|pfx|jks|keystore|ppk))$/i;
const ENV_FILE = /^(?:.*\.env|\.env\.(?!.*(?:example|sample|template|dist|defaults|schema)).+)$/i;

/** Whether a file is one that exists to hold secrets. A .pem or .key may be public, so its content decides. */
export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return KEY_FILE.test(name) || ENV_FILE.test(name);
}

/** In the order of the text. */
export function findSecrets(text: string): Secret[] {
  const matches = SHAPES.flatMap(([kind, shape]) =>
    [...text.matchAll(shape)].map((match) => ({ kind, value: match[0], at: match.index })),
  );
  let [line, counted] = [1, 0];
  return matches
    .filter(({ value }) => !PLACEHOLDER.test(value))
    .sort((a, b) => a.at - b.at)
    .map(({ kind, value, at }) => {
      line += lineNumberAt(text.slice(counted, at), Infinity) - 1;
      counted = at;
      return { kind, value, line };
    });
}
