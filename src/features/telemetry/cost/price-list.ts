// List prices, in dollars per million tokens. A model that is not here is unpriced: nothing is guessed.

export interface Rate {
  readonly input: number;
  readonly output: number;
  readonly cache_read: number;
  readonly cache_write: number;
  readonly cache_write_1h: number;
}

export interface Price {
  readonly rate: Rate;
  /** A request whose prompt is longer than `over` pays more for all its tokens. */
  readonly long?: { readonly over: number; readonly prompt: number; readonly output: number };
  /** The first day on which it no longer holds. The model's next entry takes over. */
  readonly until?: string;
}

export interface PriceList {
  readonly source: string;
  readonly checked: string;
  readonly prices: readonly (readonly [models: string, price: Price])[];
}

export const PROMPT_THRESHOLDS = [272_000, 200_000, 100_000] as const;

/** A tenth of 3 is 0.3, whatever floating point makes of it. */
const tidy = (price: number): number => Number(price.toFixed(6));
const rate = (input: number, output: number, read = input / 10, write = input, hour = write): Rate => ({
  input,
  output,
  cache_read: tidy(read),
  cache_write: tidy(write),
  cache_write_1h: tidy(hour),
});
const anthropic = (input: number, output: number, read?: number): Price => ({
  rate: rate(input, output, read, input * 1.25, input * 2),
});
const plain = (input: number, output: number, read?: number): Price => ({ rate: rate(input, output, read) });
const doubledOver = (over: number, price: Price): Price => ({
  ...price,
  long: { over, prompt: 2, output: 1.5 },
});
const openai = (input: number, output: number, read?: number): Price =>
  doubledOver(272_000, { rate: rate(input, output, read, input * 1.25) });

export const PRICE_LISTS: readonly PriceList[] = [
  {
    source: 'The costs that Claude Code 2.1.358 reports',
    checked: '2026-12-25',
    prices: [
      ['claude-opus-5-6', anthropic(4, 20, 0.2)],
      ['claude-sonnet-5-6', anthropic(2, 10, 0.1)],
    ],
  },
  {
    source: "The providers' prices as listed by Pydantic's genai-prices 0.1.13",
    checked: '2026-10-15',
    prices: [
      ['claude-fable-5-1', anthropic(10, 50, 0.25)],
      ['claude-fable-5', anthropic(10, 50)],
      ['claude-opus-5-5', anthropic(4, 20, 0.2)],
      ['claude-opus-5 claude-opus-4-8 claude-opus-4-7 claude-opus-4-6 claude-opus-4-5', anthropic(5, 25)],
      ['claude-opus-4-1 claude-opus-4-0 claude-opus-4', anthropic(15, 75)],
      ['claude-sonnet-5-5', anthropic(2, 10, 0.1)],
      ['claude-sonnet-5', anthropic(2, 10)],
      ['claude-sonnet-4-6 claude-sonnet-4-0 claude-sonnet-4 claude-3-7-sonnet', anthropic(3, 15)],
      ['claude-sonnet-4-5', doubledOver(200_000, anthropic(3, 15))],
      ['claude-haiku-5-5', { ...anthropic(0.1, 0.5), long: { over: 100_000, prompt: 5, output: 5 } }],
      ['claude-haiku-4-5', anthropic(1, 5)],
      ['claude-3-5-haiku', anthropic(0.8, 4)],

      ['gpt-6-astra', openai(10, 50)],
      ['gpt-6.1-sol', openai(2, 10, 0.1)],
      ['gpt-6-sol', openai(2, 10)],
      ['gpt-6-luna', openai(0.1, 0.5)],
      ['gpt-5.6-sol', { ...openai(5, 30), until: '2026-08-21' }],
      ['gpt-5.6-sol', openai(4, 20)],
      ['gpt-5.6-terra', { ...openai(2.5, 15), until: '2026-07-30' }],
      ['gpt-5.6-terra', openai(2, 12)],
      ['gpt-5.6-luna', { ...openai(1, 6), until: '2026-07-30' }],
      ['gpt-5.6-luna', openai(0.2, 1.2)],
      ['gpt-5.5', doubledOver(272_000, plain(5, 30))],
      ['gpt-5.4', doubledOver(272_000, plain(2.5, 15))],
      ['gpt-5.4-mini', plain(0.75, 4.5)],
      ['gpt-5.4-nano', plain(0.2, 1.25)],
      ['gpt-5.3 gpt-5.3-codex gpt-5.2 gpt-5.2-codex', plain(1.75, 14)],
      ['gpt-5.1 gpt-5.1-codex gpt-5.1-codex-max gpt-5 gpt-5-codex', plain(1.25, 10)],
      ['gpt-5.1-codex-mini gpt-5-mini', plain(0.25, 2)],
      ['gpt-5-nano', plain(0.05, 0.4)],
      ['gpt-4.1', plain(2, 8, 0.5)],

      ['gemini-4-argon', { ...plain(2, 10, 0.1), until: '2026-12-01' }],
      ['gemini-4-argon', plain(4, 20, 0.2)],
      ['gemini-3.8-flash gemini-3.7-flash gemini-3.6-flash', { ...plain(0.75, 3.75), until: '2027-01-01' }],
      ['gemini-3.8-flash gemini-3.7-flash gemini-3.6-flash', plain(1.5, 7.5)],
      ['gemini-3.5-flash', plain(1.5, 9)],
      ['gemini-3.5-flash-lite gemini-2.5-flash', plain(0.3, 2.5)],
      ['gemini-3.1-pro gemini-3-pro', doubledOver(200_000, plain(2, 12))],
      ['gemini-3.1-flash-lite', plain(0.25, 1.5)],
      ['gemini-3-flash', plain(0.5, 3)],
      ['gemini-2.5-pro', doubledOver(200_000, plain(1.25, 10))],
      ['gemini-2.5-flash-lite', plain(0.1, 0.4)],
    ],
  },
];
