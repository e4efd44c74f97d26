import { spell } from '../content/spelling';
import { orDamage, PanError } from '../error';
import { notice } from './components';
import { type Content, type Html, html } from './html';

/** A part of a page. It reads its own facts, so a file that cannot be read costs this panel alone. */
export interface Panel<Subject> {
  readonly id: string;
  readonly title: string;
  /** How much of a wide window it takes: all, by default. */
  readonly width?: 'half' | 'quarter';
  /** Undefined leaves the panel off the page. */
  draw(subject: Subject): PanelContent | PanError | undefined;
}

export interface PanelContent {
  readonly body: Content;
  /** Beside the title: a count, a total. */
  readonly note?: Content;
}

export interface DrawnPanel extends PanelContent, Omit<Panel<never>, 'draw'> {
  /** Why the panel could not be drawn. */
  readonly problem?: string;
}

export function drawPanels<Subject>(panels: readonly Panel<Subject>[], subject: Subject): DrawnPanel[] {
  return panels.flatMap((panel) => {
    const content = orDamage(() => panel.draw(subject));
    if (!(content instanceof PanError)) return content ? { ...panel, ...content } : [];
    return {
      ...panel,
      problem: content.message,
      body: notice('bad', content.message, spell(content.details.remedy)),
    };
  });
}

export function panelGrid(panels: readonly DrawnPanel[]): Html {
  const section = ({ id, title, width, note, body }: DrawnPanel): Html =>
    html`<section class="panel ${width}" id="${id}"><header><h2>${title}</h2>${note ? html`<p>${note}</p>` : ''}</header>${body}</section>`;
  return html`<div class="grid">${panels.map(section)}</div>`;
}

export interface Chapter {
  readonly title: string;
  readonly status?: Content;
  readonly lead?: Content;
  readonly panels: readonly DrawnPanel[];
}

/** What would be a page by itself, as a part of a longer one. The ids in it get its own in front, to stay unique. */
export function chapter(id: string, { title, status, lead, panels }: Chapter): Html {
  const grid = panelGrid(panels.map((panel) => ({ ...panel, id: `${id}-${panel.id}` })));
  return html`<article id="${id}"><header><div class="title"><h2>${title}</h2>${status}</div><p class="lead">${lead}</p></header>${grid}</article>`;
}
