// A real host in a throwaway HOME and git project, talking to a scripted model.
//
//   for (const host of HOSTS) test(`… on ${host}`, async () => {
//     const box = new Sandbox(host, { 'package.json': '{}' });
//     await box.install();
//     const run = await box.run('plan-phase', '1', function* ({ text }) {
//       const { output } = yield shell(box.engineCalls(text)[0]);
//       yield spawn({ agent: 'pan-planner', prompt: '…', script: function* ({ text, prompt }) { … } });
//     });
//     assert.deepEqual(run.complaints, []);
//   });
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { HOSTS as ADAPTERS } from '../../../src/hosts/all';
import type { HostId } from '../../../src/hosts/host';
import { readServed } from '../../../src/hosts/served';
import { readText } from '../../../src/platform/files';
import { checkout, scratchFolder, writeFiles } from '../../support/scratch';
import { claude } from './drivers/claude';
import { codex } from './drivers/codex';
import { copilot } from './drivers/copilot';
import { gemini } from './drivers/gemini';
import { opencode } from './drivers/opencode';
import { type ModelRequest, startModelServer } from './model-server';
import { pinnedBinFolder, ripgrepFolder } from './pinned-hosts';
import { Player } from './player';
import type { Turn } from './protocols/protocol';
import type { Script } from './script';

export const DRIVERS = { claude, codex, gemini, opencode, copilot };

/** The hosts to loop over. `PAN_HOSTS=claude,codex npm run test:real` narrows it. */
export const HOSTS = (Object.keys(DRIVERS) as HostId[]).filter(
  (host) => process.env.PAN_HOSTS?.split(',').includes(host) ?? true,
);

const PATIENCE_MS = 600_000;
const NO_SERVER = 'http://127.0.0.1:1';

export interface RunOptions {
  /** Where to launch, from the project's root. */
  cwd?: string;
  /** Run without the flags that approve every tool call. */
  asksPermission?: boolean;
  /** More for the host's command line. */
  flags?: string[];
  env?: Record<string, string>;
  /** Answers every request in the script's place, side requests too. `play` asks the script. */
  model?: (request: ModelRequest, play: () => Promise<Turn>) => Turn | Promise<Turn>;
}

export class Sandbox {
  readonly root = scratchFolder('box');
  readonly home = join(this.root, 'home');
  readonly project = join(this.root, 'my project');
  readonly env: Record<string, string>;

  /** `files` are the project's first commit. */
  constructor(
    readonly host: HostId,
    files: Record<string, string> = {},
  ) {
    const temporary = join(this.root, 'tmp');
    for (const folder of [this.home, this.project, temporary]) mkdirSync(folder);
    this.env = {
      HOME: this.home,
      TMPDIR: temporary,
      CLAUDE_CODE_TMPDIR: temporary,
      PATH: [pinnedBinFolder(host), ripgrepFolder(), process.env.PATH].join(delimiter),
      SHELL: '/bin/bash',
      LANG: 'C.UTF-8',
      NO_COLOR: '1',
      GIT_CONFIG_NOSYSTEM: '1',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
    };
    writeFiles(this.home, { '.gitconfig': readFileSync(join(process.env.HOME, '.gitconfig')) });
    this.write(files);
    this.git('init', '--quiet');
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message=Start');
  }

  read = (file: string) => readText(resolve(this.project, file));
  write = (files: Record<string, string>) => writeFiles(this.project, files);
  git = (...args: string[]) =>
    execFileSync('git', args, { cwd: this.project, env: this.env, encoding: 'utf8' }).trim();

  /** Runs our installer, by default for this host and this project. `from` is another copy of PAN. */
  async install(flags = [`--${this.host}`, '--local'], from = checkout) {
    const result = await this.exec(['node', join(from, 'bin', 'install.cjs'), ...flags]);
    assert.equal(result.exitCode, 0, result.stderr);
    return result;
  }

  /** The folder of the installed engine: the project's, or else the user's. */
  get engineFolder() {
    const adapter = ADAPTERS.find(({ id }) => id === this.host);
    const folders = [join(this.project, adapter.localFolder), adapter.globalFolder(this.env)];
    return folders.map((folder) => join(folder, 'pan-wizard-core')).find((folder) => readServed(folder));
  }

  /** What the installed text says in place of `pan-tools`. */
  get engine() {
    return readServed(this.engineFolder).dialect.engine;
  }

  /** The engine calls in a text, exactly as written, in order: those that open a code span or a line. */
  engineCalls(text: string) {
    const engine = this.engine.replace(/[^\w ]/g, '\\$&');
    return [...text.matchAll(new RegExp(`(?<=\`|^ *)${engine} [^\`\n]+`, 'gm'))].map(([call]) => call.trim());
  }

  /** Runs the installed engine from outside the host. */
  panTools(...args: string[]) {
    return this.exec(['node', join(this.engineFolder, 'bin', 'pan-tools.cjs'), ...args]);
  }

  /** Types a PAN command, by its neutral name. It rejects with the first error of any script. */
  run(command: string, words = '', script?: Script, options: RunOptions = {}) {
    return this.converse({ command, words }, script, options);
  }

  /** Types a plain prompt. */
  prompt(words: string, script?: Script, options: RunOptions = {}) {
    return this.converse({ words }, script, options);
  }

  /** Runs the host's own program for something that needs no model, as the same user. */
  hostCommand(...args: string[]) {
    return this.asUser([join(pinnedBinFolder(this.host), this.host), ...args]);
  }

  /** Runs a program with the files and variables of a user who has signed in and trusts the project. */
  asUser(argv: string[], { cwd = '.', modelUrl = NO_SERVER, input = '', env = {} } = {}) {
    const driver = DRIVERS[this.host];
    writeFiles(
      this.home,
      driver.userFiles?.({ home: this.home, project: this.git('-C', cwd, 'rev-parse', '--show-toplevel') }) ??
        {},
    );
    return this.exec(argv, { cwd, input, env: { ...driver.env(modelUrl), ...env } });
  }

  /** Runs a program. Its output goes to files, since a process it leaves behind would hold a pipe. */
  async exec([program, ...args]: string[], { cwd = '.', env = {}, input = '' } = {}) {
    const folder = mkdtempSync(join(this.root, 'output-'));
    const files = ['stdout', 'stderr'].map((name) => join(folder, name));
    writeFiles(folder, { stdin: input });
    const descriptors = [openSync(join(folder, 'stdin'), 'r'), ...files.map((file) => openSync(file, 'w'))];
    const dir = resolve(this.project, cwd);
    const child = spawn(program, args, {
      cwd: dir,
      env: { ...this.env, PWD: dir, ...env },
      stdio: descriptors,
      timeout: PATIENCE_MS,
    });
    const [exitCode] = await once(child, 'exit');
    for (const descriptor of descriptors) closeSync(descriptor);
    const [stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
    return { exitCode: exitCode as number | null, stdout, stderr };
  }

  private async converse(typed: { command?: string; words: string }, script: Script, options: RunOptions) {
    const { cwd = '.', asksPermission = false, flags = [], env, model } = options;
    const { project, host } = this;
    const driver = DRIVERS[host];
    const player = new Player(driver, { ...typed, cwd: resolve(project, cwd), asksPermission }, script);
    const { url: modelUrl, stop } = await startModelServer(async (request) =>
      model ? model(request, () => player.answer(request)) : player.answer(request),
    );
    const logDir = mkdtempSync(join(this.root, 'log-'));
    const args = driver.args({ ...typed, modelUrl, logDir, asksPermission });
    const argv = [join(pinnedBinFolder(host), host), ...args, ...flags];
    const printed = await this.asUser(argv, {
      cwd,
      modelUrl,
      env,
      input: driver.wordsOnInput ? typed.words : '',
    }).finally(stop);
    if (player.failure) throw player.failure;
    const [main, ...children] = player.contexts;
    assert.ok(
      model || main.answer !== undefined,
      `${host} stopped before the script did:\n${printed.stderr}\n${printed.stdout.slice(-2000)}`,
    );
    const log = readdirSync(logDir)
      .filter((name) => name.endsWith('.log'))
      .map((name) => readFileSync(join(logDir, name), 'utf8'))
      .join('\n');
    return { ...printed, main, children, complaints: driver.complaints({ ...printed, log }) };
  }
}
