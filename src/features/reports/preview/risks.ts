// What in a phase's words and files calls for care. They are prompts for a reader, and prove nothing.

export interface Risk {
  readonly signal: RiskSignal;
  /** The file that says so. */
  readonly where: string;
  readonly evidence: string;
}

interface Sign {
  readonly weight: number;
  readonly words?: RegExp;
  readonly paths?: RegExp;
}

const SIGNS = {
  drop: {
    weight: 3,
    words:
      /\b(?:drop(?:s|ping)?|truncate)\s+(?:\S+\s+){0,3}?(?:table|column|database|schema|collection)s?\b/i,
  },
  delete: {
    weight: 2,
    words:
      /\b(?:delet|remov|purg)(?:e|es|ing)\s+(?:\S+\s+){0,3}?(?:data|record|row|account|user|endpoint|module|bucket)s?\b|\brm -rf\b/i,
  },
  migrate: {
    weight: 2,
    words: /\b(?:migrat(?:e[sd]?|ing|ions?)|backfill\w*|alter table)\b/i,
    paths: /(?:^|\/)(?:migrations?\/|schema\.(?:sql|prisma|rb)$)/i,
  },
  rename: { weight: 1, words: /\brenam(?:e[sd]?|ing)\b/i },
  breaking: { weight: 3, words: /\bbreaking changes?\b|\bbackwards?[- ]incompatible\b/i },
  auth: {
    weight: 2,
    words: /\b(?:o?auth|authenticat\w+|authori[sz]ation|passwords?|credentials?|encrypt\w*)\b/i,
    paths: /(?:^|[/._-])(?:o?auth|login|permissions?)(?:[/._-]|$)/i,
  },
  payments: {
    weight: 2,
    words: /\b(?:payments?|billing|refunds?)\b/i,
    paths: /(?:^|[/._-])(?:payments?|billing)(?:[/._-]|$)/i,
  },
  dependencies: {
    weight: 1,
    paths:
      /(?:^|\/)(?:package\.json|pyproject\.toml|requirements\.txt|go\.mod|Cargo\.toml|Gemfile|pom\.xml)$/,
  },
  deployment: {
    weight: 1,
    paths: /^\.github\/workflows\/|(?:^|\/)(?:Dockerfile|(?:docker-)?compose\.ya?ml)$|\.tf$/,
  },
} satisfies Record<string, Sign>;

export type RiskSignal = keyof typeof SIGNS;
export const RISK_SIGNALS = Object.keys(SIGNS) as RiskSignal[];

/** "No migration is needed" and "without breaking changes" say the opposite. */
const DENIAL = /\b(?:no|not|never|without|avoid|non|don't)[ -](?:\S+ ){0,2}$/i;
const CONTEXT = 60;

/** The first sign of each kind. */
export function findRisks(
  texts: readonly { path: string; text: string }[],
  files: readonly string[],
): Risk[] {
  return RISK_SIGNALS.flatMap((signal) => {
    const { words, paths }: Sign = SIGNS[signal];
    for (const { path, text } of words ? texts : []) {
      for (const line of text.split('\n')) {
        const at = words?.exec(line)?.index;
        const from = Math.max(0, (at ?? 0) - CONTEXT);
        if (at !== undefined && !DENIAL.test(line.slice(from, at)))
          return { signal, where: path, evidence: line.slice(from, at + 2 * CONTEXT).trim() };
      }
    }
    const file = files.find((path) => paths?.test(path));
    return file ? { signal, where: file, evidence: 'The phase changes this file.' } : [];
  });
}

export interface Reach {
  readonly files: number;
  readonly dependents: number;
  readonly untested: number;
}

/** From 1 to 10: half the signals' weight, up to 5, and up to 4 for how far the change reaches. */
export function riskScore(risks: readonly Risk[], { files, dependents, untested }: Reach): number {
  const signals = Math.min(
    5,
    Math.ceil(risks.reduce((sum, { signal }) => sum + SIGNS[signal].weight, 0) / 2),
  );
  return 1 + signals + [files > 10, dependents > 0, dependents > 10, untested > 0].filter(Boolean).length;
}
