// HTML in which every value is text, unless it was itself made by `html`.
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

/** They could hide or reorder what a reader sees. */
const INVISIBLE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  return String(content)
    .replace(INVISIBLE, '\uFFFD')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  // The templates' own indentation would be most of a large report.
  return new Markup(
    parts.map((part, index) => part.replace(/\n\s+/g, '\n') + sourceOf(values[index])).join(''),
  );
}
