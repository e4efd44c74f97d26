/** The frontmatter keys that each kind of file must have. */
export const REQUIRED_KEYS = {
  plan: ['phase', 'plan', 'type', 'wave', 'depends_on', 'files_modified', 'autonomous', 'must_haves'],
  summary: ['phase', 'plan', 'subsystem', 'tags', 'duration', 'completed'],
  verification: ['phase', 'verified', 'status', 'score'],
} as const;

export type Schema = keyof typeof REQUIRED_KEYS;

export function missingKeys(schema: Schema, data: object): string[] {
  return REQUIRED_KEYS[schema].filter((key) => !Object.hasOwn(data, key));
}
