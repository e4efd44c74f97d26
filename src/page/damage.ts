// A file that cannot be read is a fact for a page to show, and no reason to show nothing.
import { PanError, systemCode } from '../error';

export class Damage {
  constructor(
    readonly message: string,
    readonly remedy: string | undefined,
  ) {}
}

/** A fault in our own code is still thrown. */
export function asDamage(error: unknown): Damage {
  if (error instanceof PanError) return new Damage(error.message, error.details.remedy);
  if (error instanceof Error && systemCode(error)) return new Damage(error.message, undefined);
  throw error;
}

export function attempt<T>(read: () => T): T | Damage {
  try {
    return read();
  } catch (error) {
    return asDamage(error);
  }
}

/** For a detail that a page can do without, where another part of it reports the damage. */
export function ifReadable<T>(read: () => T): T | undefined {
  const value = attempt(read);
  return value instanceof Damage ? undefined : value;
}
