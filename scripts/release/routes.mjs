// The ways to install PAN that the manual gives. Each ends with PAN installed for Claude Code in `project`.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const FOR_CLAUDE = ['--claude', '--local'];
/** What npm needs to reach its registry. Nothing else of the user's environment comes along. */
const PASSED_ON =
  /^(?:PATH|PATHEXT|SystemRoot|ComSpec|NODE_EXTRA_CA_CERTS|\w+_proxy|npm_config_(?:registry|cafile))$/i;

export function outputOf(cwd, program, args, env = process.env) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Runs npm in `folder`, with its HOME, its empty cache and its global packages all below `own`. */
export function npmIn(folder, own) {
  const prefix = join(own, 'global');
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
    PATH: [join(prefix, 'bin'), prefix, process.env.PATH].join(delimiter),
    HOME: own,
    USERPROFILE: own,
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    npm_config_cache: join(own, 'cache'),
    npm_config_prefix: prefix,
    npm_config_audit: 'false',
  };
  return (...args) => outputOf(folder, process.execPath, [process.env.npm_execpath, ...args], env);
}

/** Both programs are called by name, as a shell would find them. */
function runInstalled(npm) {
  npm('exec', '--offline', '--call', 'pan-tools version');
  npm('exec', '--offline', '--call', `pan-wizard ${FOR_CLAUDE.join(' ')}`);
}

function locally(npm, source, project) {
  writeFileSync(join(project, 'package.json'), '{ "private": true }\n');
  npm('install', '--save-dev', source);
  runInstalled(npm);
}

function globally(npm, ...source) {
  npm('install', '--global', ...source);
  runInstalled(npm);
}

export const ROUTES = {
  'npm install TARBALL': (npm, { tarball }, project) => locally(npm, tarball, project),
  'npm install --global TARBALL': (npm, { tarball }) => globally(npm, tarball),
  'npm install git+URL': (npm, { url }, project) => locally(npm, url, project),
  'npx git+URL': (npm, { url }) => npm('exec', '--yes', '--', url, ...FOR_CLAUDE),
  'npm install --global --install-links git+URL': (npm, { url }) => globally(npm, '--install-links', url),
};
