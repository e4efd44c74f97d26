import { timestamp } from '../platform/clock';
import { sha256 } from '../platform/hash';
import { badge, type NamedLink, navigation } from './components';
import { moment } from './figures';
import { type Content, html } from './html';
import { LIVE_SCRIPT } from './live';
import { STYLESHEET } from './stylesheet';

export type Theme = 'auto' | 'light' | 'dark';

export interface Page {
  readonly title: string;
  /** Above the title: the project, the kind of page. */
  readonly context?: Content;
  /** Beside the title. */
  readonly status?: Content;
  /** Under the title. */
  readonly lead?: Content;
  readonly links?: readonly NamedLink[];
  /** As a rule, a `panelGrid`. */
  readonly body: Content;
  /** The command that makes the page again. */
  readonly madeBy: string;
  readonly theme?: Theme;
  /** The file is being kept current, so the page reloads itself when it changes. */
  readonly live?: boolean;
}

/** The browser itself refuses any script and any request, should markup ever slip through. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

function livePolicy(): string {
  const digest = Buffer.from(sha256(LIVE_SCRIPT.toString()), 'hex').toString('base64');
  return `${POLICY}; script-src 'sha256-${digest}'; frame-src 'self' file:`;
}

/** A whole page in one file. */
export function renderPage(page: Page): string {
  const { title, context, status, lead, links = [], body, madeBy, theme = 'auto', live = false } = page;
  return html`<!doctype html>
    <html lang="en" data-theme="${theme}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${live ? livePolicy() : POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="generator" content="pan-wizard">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${STYLESHEET}</style>
    </head>
    <body>
    <header class="masthead">
      <div class="bar"><p class="context">${context}</p>${links.length > 0 && navigation('Page', links)}</div>
      <div class="title"><h1>${title}</h1>${status}${live && badge('Live', 'good')}</div>
      ${lead ? html`<p class="lead">${lead}</p>` : ''}
    </header>
    <main>${body}</main>
    <footer>Made by <code>${madeBy}</code> <time>${moment(timestamp())}</time></footer>
    ${live && html`<script>${LIVE_SCRIPT}</script>`}
    </body>
    </html>
  `.toString();
}

export function isPage(text: string): boolean {
  return text.includes('<meta name="generator" content="pan-wizard">');
}

/** Whether two pages differ in no more than when they were made, and how git has ended their lines. */
export function isSamePage(a: string, b: string): boolean {
  const timeless = (page: string): string =>
    page.replaceAll('\r', '').replace(/<time>[^<]*<\/time><\/footer>/, '');
  return timeless(a) === timeless(b);
}
