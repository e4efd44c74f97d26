import { treeFiles, type TreeSketch } from '../../support/trees';

export const MIDWAY: TreeSketch = {
  phases: [{ name: 'Dough', complete: true }, { name: 'Oven', plans: 2, done: 1 }, 'Boxes'],
};

/** A tree's files, as the track `name` holds them. */
export const trackFiles = (name: string, sketch?: TreeSketch) =>
  Object.fromEntries(
    Object.entries(treeFiles(sketch)).map(([path, text]) => [`tracks/${name}/${path}`, text]),
  );

/** The answer of `validate health`, with its errors and warnings as `faults`, and their codes. */
export async function health(project, flags = '') {
  const { json, exitCode, stdout } = await project.call(`validate health ${flags}`);
  if (!json?.status) throw new Error(stdout);
  const faults = [...json.errors, ...json.warnings];
  const codesOf = (entries) => entries.map(({ code }) => code);
  return { ...json, exitCode, faults, codes: codesOf(faults), notes: codesOf(json.info) };
}
