export interface ErrorDetails {
  /** What the user can do about it. */
  readonly remedy: string;
  /** Further keys for the JSON answer. */
  readonly data?: Readonly<Record<string, unknown>>;
  /** The word that `--raw` prints in place of the JSON, where scripts expect one. */
  readonly raw?: string;
  /** In place of 1, where scripts tell a check that could not be made from one that said no. */
  readonly exitCode?: number;
}

/** A failure that the user can act on: a stable code, what is wrong, and the way out. */
export class PanError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: ErrorDetails,
  ) {
    super(message);
  }
}

/** The command line itself is wrong. */
export class UsageError extends PanError {
  constructor(message: string, remedy: string) {
    super('usage', message, { remedy });
  }
}

/** The `code` of an error that the operating system raised, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  if (error instanceof PanError || !(error instanceof Error) || !('code' in error)) return undefined;
  return typeof error.code === 'string' ? error.code : undefined;
}

/** True of a refusal of ours or of the system's, and false of a bug. */
export function isForeseen(error: unknown): error is Error {
  return error instanceof PanError || systemCode(error) !== undefined;
}

/** Why the files would not let something be done. A bug is still thrown. */
export function damageFrom(error: unknown): PanError {
  if (!isForeseen(error)) throw error;
  if (error instanceof PanError) return error;
  return new PanError('unreadable', `${error.message}.`, {
    remedy: "Check that file's permissions, and where it leads if it is a link.",
  });
}

/** What `read` gives, or the reason why the files would not let it. */
export function orDamage<T>(read: () => T): T | PanError {
  try {
    return read();
  } catch (error) {
    return damageFrom(error);
  }
}

/** For what can be done without, where the damage is reported elsewhere. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  const result = orDamage(read);
  return result instanceof PanError ? undefined : result;
}
