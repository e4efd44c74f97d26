/** What a command line comes to. */
export interface Outcome {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
  /** Whether `stdout` is JSON, which is moved to a file when it is long. */
  readonly isJson?: boolean;
}
