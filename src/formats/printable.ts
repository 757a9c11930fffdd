/** Someone else's text, made safe to show. */

/** On one line, with nothing that a terminal or XML would refuse or obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}

/** For the text and the attributes of SVG and HTML. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Its start, for a message. */
export function excerpt(text: string, length = 30): string {
  return printable(text.slice(0, length)) + (text.length > length ? '…' : '');
}
