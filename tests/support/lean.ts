import { projectWith } from './project';

/** Fails once for each name in failing.txt, which is far quicker than a real runner. */
const SUITE = `const failing = require('fs').existsSync('failing.txt') ? require('fs').readFileSync('failing.txt', 'utf8').split('\\n').filter(Boolean) : [];
console.log(['TAP version 13', 'ok 1 - rises', ...failing.map((name, index) => 'not ok ' + (index + 2) + ' - ' + name), '1..' + (failing.length + 1)].join('\\n'));
console.log('# tests ' + (failing.length + 1) + '\\n# pass 1\\n# fail ' + failing.length);
process.exitCode = Number(failing.length > 0);
`;

/** A git project with a test command, whose first phase has `count` precise requirements. */
export function leanProject({ count = 1, config = {}, workflow = {} } = {}) {
  const project = projectWith({
    phases: ['Dough', 'Oven'],
    config: { ...config, workflow: { test_command: 'node suite.js', ...workflow } },
  });
  const more = Array.from({ length: count - 1 }, (_, index) => `MIX-0${index + 1}`);
  project.edit(
    'requirements.md',
    /A baker can use dough/,
    [
      '`knead <name>` kneads the dough\n  - Too little flour is refused',
      ...more.map((id) => `- [ ] **${id}**: \`mix\` takes a speed`),
    ].join('\n'),
  );
  if (more.length > 0) project.edit('roadmap.md', 'BAKE-01', ['BAKE-01', ...more].join(', '));
  project.writeFile('suite.js', SUITE);
  return project.commitAll();
}
