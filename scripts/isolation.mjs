// Every test, demo and benchmark starts through here, so that none can reach the user's own
// AI hosts, their folders or their keys.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const TOOLS =
  'npm npx git sh bash env cat ls cp mv rm mkdir touch chmod sleep true false printf grep sed head tail tr wc sort dirname basename uname';
const WINDOWS_VARIABLES = ['SystemRoot', 'ComSpec', 'PATHEXT'];
const onWindows = process.platform === 'win32';

export function findProgram(name) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];
  return folders
    .map((folder) => join(folder, onWindows ? `${name}.exe` : name))
    .find((file) => existsSync(file));
}

/** A PATH that holds the named tools and nothing else. Hosts are often installed beside Node itself. */
function privatePath(folder, tools) {
  const found = tools.map((name) => [name, findProgram(name)]).filter(([, file]) => file);
  if (onWindows) return [process.execPath, ...found.map(([, file]) => file)].map(dirname).join(delimiter);
  mkdirSync(folder);
  for (const [name, file] of new Map([...found, ['node', process.execPath]]))
    symlinkSync(file, join(folder, name));
  return folder;
}

/** An emptied environment with a throwaway HOME and temporary folder, all under `root`. */
function isolatedEnvironment(root, moreTools = []) {
  const [home, temporary] = [join(root, 'home'), join(root, 'tmp')];
  for (const folder of [home, temporary]) mkdirSync(folder);
  writeFileSync(
    join(home, '.gitconfig'),
    // Git's own maintenance would start one more process at every commit.
    '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n',
  );
  return {
    ...Object.fromEntries(WINDOWS_VARIABLES.filter(() => onWindows).map((name) => [name, process.env[name]])),
    PATH: privatePath(join(root, 'bin'), [...TOOLS.split(' '), ...moreTools]),
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temporary,
    TEMP: temporary,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    npm_config_update_notifier: 'false',
    PAN_ISOLATED: '1',
  };
}

/** The words that start a program with only loopback, or undefined where the system cannot do that. */
function loopbackOnly() {
  const [unshare, ip] = [findProgram('unshare'), findProgram('ip')];
  if (process.platform !== 'linux' || !unshare || !ip) return undefined;
  const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
  const words = [unshare, '--net', ...asRoot, '/bin/sh', '-c', '"$0" link set lo up && exec "$@"', ip];
  return spawnSync(words[0], [...words.slice(1), 'true']).status === 0 ? words : undefined;
}

/**
 * Runs Node with `args` in isolation and returns its exit code. Anything that starts a real host passes
 * `startsHosts`, which on Linux makes the network namespace a condition rather than a precaution.
 */
export function runIsolated(args, { cwd, startsHosts = false, tools = [], env = {}, quiet = false } = {}) {
  const namespace = loopbackOnly();
  if (!namespace && startsHosts && process.platform === 'linux') {
    console.error(
      'Real hosts run only in a network namespace. Install "unshare" and "ip", and allow user namespaces.',
    );
    return 1;
  }
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'pan-')));
  try {
    const [program, ...rest] = [...(namespace ?? []), process.execPath, ...args];
    const environment = { ...isolatedEnvironment(root, tools), ...env };
    const stdio = ['inherit', quiet ? 'ignore' : 'inherit', 'inherit'];
    return spawnSync(program, rest, { cwd, env: environment, stdio }).status ?? 1;
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}
