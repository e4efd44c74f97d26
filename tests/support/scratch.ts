import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ifTheDiskAllows } from '../../src/platform/files';

// Every helper that touches the disk comes through here, so no test can run with a real HOME or PATH.
if (process.env.PAN_ISOLATED !== '1') {
  throw new Error('Run tests through "npm test -- <part of a path>", which isolates them.');
}

export const checkout = join(__dirname, '..', '..');

const scratchFolders: string[] = [];

// Each process clears up beside the others. Left to the end of the run, that takes a tenth of its time.
process.on('exit', () => {
  // A child that is still ending may hold a folder, which then goes with the run's own.
  for (const dir of scratchFolders) ifTheDiskAllows(() => rmSync(dir, { recursive: true, force: true }));
});

/** A new empty folder, with a space in its path. It goes when this process ends. */
export function scratchFolder(label = 'my project') {
  const dir = mkdtempSync(join(tmpdir(), `${label}-`));
  scratchFolders.push(dir);
  return dir;
}

export function writeFiles(dir: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** Writes a script that can be started by its name, as one on a PATH or a git hook is. */
export function writeProgram(dir: string, name: string, script: string) {
  writeFiles(dir, { [name]: script });
  chmodSync(join(dir, name), 0o755);
}

/** Every file, link and folder below `dir`, byte for byte, apart from git's and PAN's private folders. */
export function snapshot(dir: string, prefix = '', into: Record<string, string> = {}) {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const [full, name] = [join(dir, entry.name), prefix + entry.name];
    if (entry.name === '.git' || entry.name === '.pan') continue;
    if (entry.isDirectory()) snapshot(full, `${name}/`, Object.assign(into, { [`${name}/`]: '' }));
    else into[name] = entry.isSymbolicLink() ? `-> ${readlinkSync(full)}` : readFileSync(full, 'latin1');
  }
  return into;
}
