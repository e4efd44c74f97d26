// Turns a view into a page, and puts it where it was asked for. That file is all that a view ever writes.
import { join } from 'node:path';
import { PanError, unlessDamaged, UsageError } from '../../error';
import type { NamedLink } from '../../page/components';
import { isPage, isSamePage, type Page, renderPage, type Theme } from '../../page/document';
import { type DrawnPanel, panelGrid } from '../../page/panels';
import { setting } from '../../planning/config';
import { Tree } from '../../planning/tree';
import { openInBrowser } from '../../platform/browser';
import { readBytes, replaceFile, textOfFile } from '../../platform/files';
import { DiskView } from '../../store/view';
import type { OutsideContext } from '../../verb/context';
import { choice, optional, toggle, type Values } from '../../verb/params';
import { insideProject, projectPath } from '../../verb/path-param';

export interface View extends Omit<Page, 'body'> {
  readonly panels: readonly DrawnPanel[];
  /** Follows the panels. */
  readonly appendix?: Page['body'];
}

const theme = optional(
  choice<Theme>("The page's colours (default: workflow.phase_reports.theme)", ['auto', 'light', 'dark']),
);

export const pageFlags = {
  out: optional(projectPath('Write the page to this .html file')),
  open: toggle('Open it in the browser'),
  stdout: toggle('Print the page and write nothing'),
  theme,
};

export type PageFlags = Partial<Values<typeof pageFlags>>;

export interface Published {
  /** From the project's root. Null with `--stdout`. */
  readonly path: string | null;
  readonly bytes: number;
  /** False if the file said the same already. */
  readonly written: boolean;
  readonly opened: boolean;
  readonly sections: readonly string[];
  /** The panels that show a message in place of their content. */
  readonly problems: readonly { section: string; message: string }[];
  /** Only with `--stdout`. */
  readonly html?: string;
}

/** A context remembers what it has read. This one looks at the disk again. */
export function readAfresh(context: OutsideContext): OutsideContext {
  return { ...context, tree: new Tree(context.tree.root, new DiskView(context.project.dir)) };
}

/** Where the page goes. It may replace an earlier page, and never another file. */
export function destination(
  { tree, project }: OutsideContext,
  { out, open, stdout }: PageFlags,
  usual: string,
): string {
  if (stdout && (out !== undefined || open))
    throw new UsageError(
      '--stdout writes no file, so it goes with neither --out nor --open.',
      'Leave one of them out.',
    );
  if (out === undefined) return insideProject(usual, { dir: project.dir, root: tree.root });
  if (!/\.html?$/i.test(out))
    throw new UsageError(`--out cannot be "${out}".`, 'Give a file whose name ends in .html.');
  const existing = out === usual ? undefined : readBytes(join(project.dir, out));
  if (!existing?.length || isPage(existing.toString())) return out;
  throw new PanError('not_a_page', `${out} exists, and PAN did not make it.`, {
    remedy: 'Give --out another name, or remove that file first.',
  });
}

/** The panels that are worth a place in the bar at the top. */
function panelLinks(panels: readonly DrawnPanel[]): NamedLink[] {
  const large = panels.filter(({ width }) => width !== 'quarter');
  return large.length > 2 ? large.map(({ id, title }) => ({ label: title, target: { id } })) : [];
}

export function publish(context: OutsideContext, view: View, path: string, flags: PageFlags): Published {
  const { panels, appendix, links = [] } = view;
  const html = renderPage({
    ...view,
    links: [...panelLinks(panels), ...links],
    body: [panelGrid(panels), appendix],
    theme: flags.theme ?? unlessDamaged(() => setting(context.tree, 'workflow.phase_reports.theme')),
  });
  const about = {
    bytes: Buffer.byteLength(html),
    sections: panels.map(({ id }) => id),
    problems: panels.flatMap(({ id, problem }) => (problem ? { section: id, message: problem } : [])),
  };
  if (flags.stdout) return { path: null, written: false, opened: false, ...about, html };

  const file = join(context.project.dir, path);
  // A page that is committed should not change with every look at it.
  const written = !context.dryRun && !isSamePage(textOfFile(file), html);
  if (written) replaceFile(file, html);
  const wantsOpening = Boolean(flags.open) && !context.dryRun;
  const opened = wantsOpening && openInBrowser(context.project, file);
  if (wantsOpening && !opened) context.notify(`No browser could be started. Open ${file} yourself.`);
  return { path, written, opened, ...about };
}

export function describePublished({ path, bytes, written, problems }: Published): string {
  return [
    `${written ? 'Wrote' : 'Left unchanged:'} ${path} (${Math.ceil(bytes / 1024)} KB)`,
    ...problems.map(({ section, message }) => `  ${section}: ${message}`),
  ].join('\n');
}
