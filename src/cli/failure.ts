import { PanError, systemCode } from '../error';

const SPACE = { code: 'disk_full', what: 'The disk is full', remedy: 'Free some space and run this again.' };
const PERMISSION = {
  code: 'permission_denied',
  what: 'Permission was denied',
  remedy: 'Check the owner and mode of that path, and any sandbox around this call.',
};
const SYSTEM_FAILURES: Readonly<Record<string, typeof SPACE>> = {
  ENOSPC: SPACE,
  EDQUOT: SPACE,
  EFBIG: SPACE,
  EACCES: PERMISSION,
  EPERM: PERMISSION,
  EROFS: {
    code: 'read_only',
    what: 'The disk is read-only',
    remedy: 'Run this where the project can be written.',
  },
};
const OTHER = {
  code: 'io_error',
  what: 'A file operation failed',
  remedy: 'Check that path and its disk, then run this again.',
};

/** Any thrown value as a failure with a code and a remedy. */
export function explain(error: unknown): PanError {
  if (error instanceof PanError) return error;
  const message = error instanceof Error ? error.message : String(error);
  const code = systemCode(error);
  if (code === 'ENOENT' && (error as NodeJS.ErrnoException).syscall === 'uv_cwd')
    return new PanError('no_working_folder', 'The folder that this was started in has been deleted.', {
      remedy: "Change to the project's folder, by its full path, and run this again.",
    });
  if (code && !code.startsWith('ERR_')) {
    const failure = SYSTEM_FAILURES[code] ?? OTHER;
    return new PanError(failure.code, `${failure.what} (${message}).`, { remedy: failure.remedy });
  }
  return new PanError('internal_error', `PAN met a fault of its own: ${message}`, {
    remedy: 'Run the command again with --verbose, and report what it prints.',
  });
}
