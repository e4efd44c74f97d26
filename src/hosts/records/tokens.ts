/** Each token is in exactly one of the first four, however the host counts. */
export interface Tokens {
  readonly input: number;
  /** Reasoning included. */
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  readonly cacheWrite1h: number;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0 };

export function combined(a: Tokens, b: Tokens, combine = (x: number, y: number): number => x + y): Tokens {
  return {
    input: combine(a.input, b.input),
    output: combine(a.output, b.output),
    cacheRead: combine(a.cacheRead, b.cacheRead),
    cacheWrite: combine(a.cacheWrite, b.cacheWrite),
    cacheWrite1h: combine(a.cacheWrite1h, b.cacheWrite1h),
  };
}

export const tokensOf = (requests: readonly { readonly tokens: Tokens }[]): Tokens =>
  requests.reduce((sum, { tokens }) => combined(sum, tokens), NO_TOKENS);

/** What `now` has beyond `before`. */
export const growth = (now: Tokens, before: Tokens): Tokens =>
  combined(now, before, (x, y) => Math.max(0, x - y));

export const promptTokens = ({ input, cacheRead, cacheWrite }: Tokens): number =>
  input + cacheRead + cacheWrite;
export const allTokens = (tokens: Tokens): number => promptTokens(tokens) + tokens.output;

/** For a host that counts cached tokens as part of the prompt. */
export function tokensOfPrompt(prompt: number, output: number, cacheRead: number, cacheWrite = 0): Tokens {
  return {
    input: Math.max(0, prompt - cacheRead - cacheWrite),
    output,
    cacheRead,
    cacheWrite,
    cacheWrite1h: 0,
  };
}
