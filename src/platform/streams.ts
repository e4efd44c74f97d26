// process.stdout costs 5 ms to load, and in some sandboxes prints nothing, so this uses the descriptors.
import { fstatSync, readFileSync, writeSync } from 'node:fs';
import { systemCode } from '../error';
import { sleep } from './clock';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

export function print(stream: 'stdout' | 'stderr', text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(DESCRIPTORS[stream], bytes, written);
    } catch (error) {
      // A reader such as `head` may close the pipe once it has enough.
      if (systemCode(error) === 'EPIPE') return;
      if (systemCode(error) !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

export function readStandardInput(): Buffer {
  return readFileSync(DESCRIPTORS.stdin);
}

/** True of a terminal, and also of the null device. It answers without loading `tty`, which takes 10 ms. */
export function isDevice(stream: keyof typeof DESCRIPTORS): boolean {
  return fstatSync(DESCRIPTORS[stream]).isCharacterDevice();
}

export function isTerminal(stream: keyof typeof DESCRIPTORS): boolean {
  return isDevice(stream) && (require('node:tty') as typeof import('node:tty')).isatty(DESCRIPTORS[stream]);
}

/** Undefined unless the output goes to a terminal. */
export function windowWidth(): number | undefined {
  return isTerminal('stdout') ? process.stdout.columns : undefined;
}
