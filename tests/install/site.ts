import assert from 'node:assert/strict';
import { runInstaller } from '../../src/cli/install/run';
import { splitShellWords } from '../../src/text/shell-words';
import { emptyProject } from '../support/project';
import { samplePackage } from './sample-package';

interface InstallerOptions {
  from?: string;
  env?: object;
  answers?: string[];
  dir?: string;
}

export const FIRST_RELEASE = samplePackage();

/** A scratch project, with the installer running in this process. */
export function siteWith(files: Record<string, string | Buffer> = {}, project = emptyProject(files)) {
  const site = {
    ...project,
    /** Runs the installer, whatever comes of it. `answers` are typed at a terminal. */
    async installer(
      line: string,
      { from = FIRST_RELEASE, env = {}, answers, dir = project.dir }: InstallerOptions = {},
    ) {
      const said: string[] = [];
      const ask = async (question: string) => said.push(question) && answers.shift();
      const outcome = await runInstaller(splitShellWords(line), {
        dir,
        env: { ...project.env, ...env },
        packageDir: from,
        notify: (note) => said.push(note),
        converse: answers && ((talk) => talk(ask)),
      });
      return { ...outcome, said };
    },
    /** Runs the installer, which must work, and gives its JSON. */
    async install(line: string, options?) {
      const { exitCode, stdout } = await site.installer(`${line} --json`, options);
      assert.equal(exitCode, 0, stdout);
      return JSON.parse(stdout);
    },
    json: (path: string) => JSON.parse(project.readFile(path)),
  };
  return site;
}
