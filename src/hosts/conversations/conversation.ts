// A conversation in terms that hold for every host: as one is read from a store, and as a copy is put into one.
import type { Place } from '../../platform/environment';
import type { Data } from '../../text/data';
import type { Warn } from '../records/records';

export interface Stored {
  readonly id: string;
  /** The folder that it was started in. */
  readonly dir: string;
  /** In milliseconds since 1970. */
  readonly updatedAt: number;
  readonly bytes: number;
  /** The host's title, or else what the user first typed. */
  readonly title: string;
  /** Undefined where the host keeps a database. */
  readonly file?: string;
}

export type Role = 'user' | 'assistant';

export interface ToolUse {
  readonly kind: 'tool';
  readonly name: string;
  readonly input: Data | undefined;
  output?: string;
  /** Undefined if the call never came back. */
  failed?: boolean;
  exitCode?: number;
}

export type Entry =
  | { readonly kind: Role; readonly text: string }
  /** What the host put in place of all before it, when it compacted the conversation. */
  | { readonly kind: 'summary'; readonly text: string }
  | ToolUse
  /** What no other host could use. Only its number is kept. */
  | { readonly kind: 'reasoning' | 'image' | 'unreadable' };

export interface Turn {
  readonly role: Role;
  readonly text: string;
}

/** Its turns alternate, from the user's to the assistant's. */
export interface Copy {
  /** A UUID. */
  readonly id: string;
  readonly title: string;
  readonly turns: readonly (Turn & { readonly id: string; readonly at: Date })[];
  readonly at: Date;
}

export interface Placed {
  readonly id: string;
  /** The command that opens it, in the project's folder. */
  readonly resume: readonly string[];
  readonly file?: string;
}

export interface Conversations {
  /** Those started in `place.dir` or below it. */
  list(place: Place, warn: Warn): Stored[];
  read(stored: Stored, place: Place): Entry[];
  /** `ownFolder` is PAN's, for a host that is handed a file each time it opens the copy. */
  write(copy: Copy, place: Place, ownFolder: string): Placed;
}
