import type { Block } from '../hosts/host';

/** Every request of every host carries this, and a team commits it: so it is short, and names no path or host. */
export const AGENTS_SECTION: Block = {
  file: '../AGENTS.md',
  text: `## PAN

This project is planned with PAN: \`.planning/state.md\` says where the work stands. PAN's commands (\`pan:progress\`
or \`pan-progress\`, and so on) keep that folder, so never mark work done by hand. Told only to continue, use the
resume command.`,
};
