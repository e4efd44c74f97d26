// A file that cannot be read is a fact for a page to show, and no reason to show nothing.
import { isForeseen, PanError } from '../error';

export class Damage {
  constructor(
    readonly message: string,
    readonly remedy: string | undefined,
  ) {}
}

/** A fault in our own code is still thrown. */
export function asDamage(error: unknown): Damage {
  if (!isForeseen(error)) throw error;
  return new Damage(error.message, error instanceof PanError ? error.details.remedy : undefined);
}

export function attempt<T>(read: () => T): T | Damage {
  try {
    return read();
  } catch (error) {
    return asDamage(error);
  }
}
