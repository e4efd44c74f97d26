// What a campaign can be about: its priorities, its defaults, and what a surveyor looks for.
export const MODES = ['bugfix', 'balanced', 'features', 'full'] as const;
export const SOURCES = ['scan', 'backlog'] as const;
export type Mode = (typeof MODES)[number];
export type Source = (typeof SOURCES)[number];

export interface Aim {
  readonly range: { readonly min: number; readonly max: number };
  readonly mode: Mode;
  readonly budget: number;
  /** Undefined where the engine finds all the work itself. */
  readonly lookFor?: string;
}

const aim = (min: number, max: number, mode: Mode, budget: number, lookFor?: string): Aim => ({
  range: { min, max },
  mode,
  budget,
  lookFor,
});

const AIMS = {
  cleanup: aim(
    3,
    5,
    'balanced',
    50,
    'Dead code, two ways of doing one thing, names that mislead, and wrappers that add nothing. Behaviour must not change.',
  ),
  tests: aim(
    2,
    5,
    'balanced',
    50,
    'Behaviour that could break with no test failing, tests that cannot fail, assertions that are too loose, and tests that depend on time or order. Begin where a fault would cost most.',
  ),
  stability: aim(
    0,
    2,
    'bugfix',
    40,
    'Input that crashes or gives a wrong answer, errors that are swallowed, writes that can be left half done, races, and resources that are never released. Record only what you can trigger.',
  ),
  features: aim(
    3,
    5,
    'features',
    50,
    'What the documents or the interface promise and the code does not do yet. Invent no feature.',
  ),
  docs: aim(
    5,
    6,
    'balanced',
    30,
    'Examples that no longer run, options that are missing or gone, and steps of the setup that fail. Try them.',
  ),
  optimize: aim(
    1,
    4,
    'balanced',
    50,
    'Work that is slow at a size that users reach: a loop within a loop, a query or a read for each item, the same result computed twice. Record only what you measured, with the command and the figure.',
  ),
  prompts: aim(0, 6, 'balanced', 100),
  security: aim(
    0,
    2,
    'bugfix',
    40,
    "Outsiders' input that reaches a shell, a query, a path or a page, and acts that lack a check of who asks. Record the way from the input to the harm.",
  ),
  distill: aim(1, 5, 'balanced', 50),
};
const ANY = aim(
  0,
  6,
  'balanced',
  50,
  'First what is broken or unsafe, then what is untested, then what misleads a reader.',
);

export type Category = keyof typeof AIMS;
export const CATEGORIES = Object.keys(AIMS) as Category[];

export const aimOf = (category: Category | null | undefined): Aim => (category ? AIMS[category] : ANY);
