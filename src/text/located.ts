/** Something that is wrong, and where. */
export interface Located {
  readonly message: string;
  /** Relative to the project. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
}

export function withPlace({ file, line, message }: Located): string {
  return `${file}:${line}: ${message}`;
}
