import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyProject } from '../../support/project';

/** What is typed after `pan-tools`, and what Tab must offer. */
const CASES = {
  'state add-': ['add-blocker', 'add-decision'],
  '--raw --track web state qu': ['quick-task'],
  'state compact --ke': ['--keep-days'],
  'state compact --apply --cw': ['--cwd'],
  'frontmatter validate a.md --schema ': ['plan', 'summary', 'verification'],
  'config-set workflow.mutation_': ['workflow.mutation_floor', 'workflow.mutation_gate'],
  'completion ': ['bash', 'fish', 'zsh'],
};

const ASKING = {
  bash: (line: string) =>
    `source ./script; COMP_WORDS=(${line
      .split(' ')
      .map((word) => `'${word}'`)
      .join(' ')}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    $(complete -p pan-tools | sed 's/.*-F //; s/ .*//'); printf '%s\\n' "\${COMPREPLY[@]}"`,
  // Zsh completes only at a terminal, so its two builtins are stood in for.
  zsh: (line: string) =>
    `compdef() { handler=$1 }; compadd() { shift; print -l -- \${(M)@:#\${words[CURRENT]}*} }; source ./script
    words=(${line
      .split(' ')
      .map((word) => `'${word}'`)
      .join(' ')}); CURRENT=$#words; $handler`,
  fish: (line: string) => `function pan-tools; end; source ./script; complete -C '${line}'`,
};

for (const [shell, asking] of Object.entries(ASKING)) {
  const program = ['/bin', '/usr/bin', '/usr/local/bin', '/opt/homebrew/bin']
    .map((folder) => join(folder, shell))
    .find((path) => existsSync(path));
  test(
    `${shell} completes verbs, flags, choices and settings`,
    { skip: !program && `${shell} is not installed` },
    async () => {
      const project = emptyProject();
      project.writeFile('script', await project.run(`completion ${shell}`));
      for (const [typed, expected] of Object.entries(CASES)) {
        const offered = execFileSync(program, ['-c', asking(`pan-tools ${typed}`)], {
          cwd: project.dir,
          env: project.env,
          encoding: 'utf8',
        });
        assert.deepEqual(offered.trim().split('\n').sort(), expected, typed);
      }
    },
  );
}
