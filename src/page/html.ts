// Markup comes only from the `html` tag, and whatever is put into it is escaped unless it is markup already.

class Markup {
  // Private, so that no object parsed from a file can pass for markup.
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type Html = Markup;

/** `false`, `null` and `undefined` print nothing, so that `${shown && part}` works. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};
/** Control characters, and those that reverse the text around them. */
const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu;

function render(content: Content): string {
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content)
    .replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '')
    .replace(UNPRINTABLE, '\ufffd');
}

const compacted = new WeakMap<TemplateStringsArray, readonly string[]>();

/** Values belong in text or inside a quoted attribute. For an address, use `link`. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  // The source's indentation would be a third of a large page.
  const parts = compacted.get(template) ?? template.map((part) => part.replace(/\s*\n\s*/g, '\n'));
  compacted.set(template, parts);
  return new Markup(parts.reduce((source, part, index) => source + render(values[index - 1]) + part));
}

/** A stylesheet or script of our own. It takes no values, so nothing from outside can reach it. */
export function verbatim(template: TemplateStringsArray): Html {
  return new Markup(template.raw.join(''));
}

export function joined(parts: readonly Content[], separator: Content): Html {
  return html`${parts.filter(Boolean).map((part, index) => [index > 0 && separator, part])}`;
}

/** A place on this page, or another file, by its path from this one. It can never name a scheme or a host. */
export type Target = { readonly id: string } | { readonly path: string };

export function address(target: Target): string {
  if ('id' in target) return `#${encodeURIComponent(target.id)}`;
  return target.path.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join('/');
}

export function link(target: Target | undefined, label: Content): Html {
  return target ? html`<a href="${address(target)}">${label}</a>` : html`${label}`;
}
