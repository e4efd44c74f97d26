// The bytes of each agent's brief for phase 3 and for phase 50 of a project of 54 phases. Every earlier phase is
// closed, and has left a summary and seven decisions. Names and numbers have one width, so only growth shows.
import { projectWith } from '../../tests/support/project';
import { printTable } from './measure';

const ROLES = ['planner', 'plan-checker', 'executor', 'reviewer', 'verifier', 'phase-researcher', 'designer'];
const padded = (number: number) => String(number).padStart(2, '0');

async function briefBytes(at: number) {
  const phases = Array.from({ length: 54 }, (_, index) => ({
    name: `Loaf ${padded(index + 1)}`,
    number: padded(index + 1),
    complete: index < at - 1,
    plans: index < at ? 1 : 0,
  }));
  const project = projectWith({ phases });
  const decisions = phases
    .slice(0, at - 1)
    .flatMap(({ number }) => Array.from({ length: 7 }, (_, n) => `- [Phase ${number}]: Choice ${n + 1}`));
  project.edit('state.md', /(### Decisions\n\n).*/, `$1${decisions.join('\n')}`);
  const targetOf = (role: string) => (role === 'executor' ? `${padded(at)}-01` : at);
  const briefs = await Promise.all(ROLES.map((role) => project.run(`brief ${role} ${targetOf(role)}`)));
  return briefs.map((brief) => Buffer.byteLength(brief));
}

async function main() {
  const [early, late] = [await briefBytes(3), await briefBytes(50)];
  printTable('Briefs in a project of 54 phases', [
    ['agent', 'bytes for phase 3', 'bytes for phase 50', 'ratio'],
    ...ROLES.map((role, index) => [
      role,
      String(early[index]),
      String(late[index]),
      (late[index] / early[index]).toFixed(2),
    ]),
  ]);
}

main();
