/**
 * The code pages that old files use, each with the bytes that ordinary prose in it is made of.
 * Most byte strings are valid in all four, so the best fit wins and the order breaks ties.
 */
const ORDINARY_BYTES: Readonly<Record<string, RegExp>> = {
  // Common characters and punctuation, and rare ones whose `]` cannot be the end of an SGF value.
  gbk: /([\xa1-\xa3\xb0-\xd7][\xa1-\xfe]|[\x81-\xfe](?:\\|\](?![\s;()[A-Z]|$)))|[\x81-\xfe][\s\S]/g,
  // Punctuation, kana and the first level of kanji.
  shift_jis: /([\x81-\x83\x88-\x98][\x40-\xfc])|[\x81-\x9f\xe0-\xfc][\s\S]/g,
  // Whole words of Cyrillic.
  'windows-1251':
    /(?<![a-zA-Z\x80-\xff])([\xa8\xc0-\xdf]?[\xb8\xe0-\xff]+|[\xa8\xc0-\xdf]+)(?![a-zA-Z\xa8\xb8\xc0-\xff])/g,
  // Accents within Latin words.
  'windows-1252': /((?<=[a-zA-Z])[\xc0-\xff]{1,2}(?![\x80-\xff])|(?<![\x80-\xff])[\xc0-\xff](?=[a-z]))/g,
};

const DOS_END_OF_FILE = '\x1a';
const SAMPLE_BYTES = 1 << 16;
const DECLARED_BONUS = 1.5;

/** A file's text, without its BOM and with `\n` for every kind of line end. */
export function decodeText(bytes: Uint8Array): string {
  return normaliseText(new TextDecoder(encodingOf(bytes)).decode(bytes));
}

export function normaliseText(text: string): string {
  return text
    .replace(/\r+\n?/g, '\n')
    .replaceAll('\ufeff', '')
    .replaceAll(DOS_END_OF_FILE, '');
}

/** The encoding that the bytes are in. What a file declares counts only as a hint, as it is often false. */
export function encodingOf(bytes: Uint8Array): string {
  return utf16Of(bytes) ?? (isValid(bytes, 'utf-8') ? 'utf-8' : codePageOf(bytes));
}

/** The lines that hold anything, trimmed, each with its number in the file. */
export function* filledLines(text: string): Generator<TextLine> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const lineBreak = text.indexOf('\n', start);
    const end = lineBreak < 0 ? text.length : lineBreak;
    const line = text.slice(start, end).trim();
    // A spreadsheet saves an empty row as its separators, and a forum fences text with backticks.
    if (/[^,;"`\s]/.test(line)) yield { number, text: line };
    start = end + 1;
  }
}

/** A spreadsheet's error also starts with `#`, and must not hide the row that it spoils. */
export function isComment({ text }: TextLine): boolean {
  return text.startsWith('#') && !/^#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!)/i.test(text);
}

export interface TextLine {
  readonly number: number;
  readonly text: string;
}

/** Someone else's text on one line, with nothing that a terminal or XML would refuse or obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}

/** For the text and the attributes of SVG and HTML. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The start of someone else's text, for a message. */
export function excerpt(text: string, length = 30): string {
  return printable(text.slice(0, length)) + (text.length > length ? '…' : '');
}

export function placeIn(text: string, offset: number): string {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return `line ${line}, column ${offset - text.lastIndexOf('\n', offset - 1)}`;
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const start = bytes.subarray(0, 16);
  const zeroesAt = (parity: number): boolean =>
    start.length >= 4 && start.every((byte, index) => (byte === 0) === (index % 2 === parity));
  if (zeroesAt(1)) return 'utf-16le';
  return zeroesAt(0) ? 'utf-16be' : undefined;
}

function codePageOf(bytes: Uint8Array): string {
  const declared = declaredEncoding(bytes);
  if (declared && !(declared in ORDINARY_BYTES) && isValid(bytes, declared)) return declared;

  const sampleStart = Math.max(0, bytes.findIndex((byte) => byte >= 0x80) - 1);
  const sample = byteString(bytes.subarray(sampleStart, sampleStart + SAMPLE_BYTES));
  let best = { encoding: 'windows-1252', fit: -1 };
  for (const [encoding, ordinary] of Object.entries(ORDINARY_BYTES)) {
    const ordinaryRuns = Array.from(sample.matchAll(ordinary), (match) => match[1] ?? '');
    const count = ordinaryRuns.join('').replace(/[^\x80-\xff]/g, '').length;
    const fit = encoding === declared ? (count + 1) * DECLARED_BONUS : count;
    if (fit > best.fit && isValid(bytes, encoding)) best = { encoding, fit };
  }
  return best.encoding;
}

/** What SGF's `CA` or an XML declaration says, if that is a code page that we know. */
function declaredEncoding(bytes: Uint8Array): string | undefined {
  const label = /(?:CA\[|encoding=["'])([\w-]+)/i.exec(byteString(bytes.subarray(0, 1024)))?.[1];
  try {
    const { encoding } = new TextDecoder(label);
    return encoding.startsWith('utf-') ? undefined : encoding;
  } catch {
    return undefined;
  }
}

function byteString(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
