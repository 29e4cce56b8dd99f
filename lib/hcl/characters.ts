import { once } from '../lazy.js';

export const END = -1;
export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const DOLLAR = 0x24;
export const PERCENT = 0x25;
export const AMPERSAND = 0x26;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const LESS = 0x3c;
export const EQUALS = 0x3d;
export const GREATER = 0x3e;
export const QUESTION = 0x3f;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
const UNDERSCORE = 0x5f;
export const OPEN_BRACE = 0x7b;
export const PIPE = 0x7c;
export const CLOSE_BRACE = 0x7d;
export const TILDE = 0x7e;

export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

// Not a literal: V8 would load the Unicode tables at start-up, and few files need them.
const unicodeName = once(() => new RegExp(String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`, 'uy'));

/** Where the identifier that begins at `start` ends; `start` if none begins there. */
export function nameEnd(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code >= 0x61 && code <= 0x7a) || code === UNDERSCORE || (code >= 0x41 && code <= 0x5a)) continue;
    if (code >= 0x80) return unicodeNameEnd(text, start);
    if (at === start || (code !== MINUS && !isDigit(code))) break;
  }
  return at;
}

function unicodeNameEnd(text: string, start: number): number {
  const pattern = unicodeName();
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** Unicode's White_Space, which is what HCL strips. JavaScript's `trim` differs on U+0085 and U+FEFF. */
function isWhitespace(code: number): boolean {
  if (code < 0x80) return code === SPACE || (code >= TAB && code <= RETURN);
  return code === 0x85 || (code !== 0xfeff && /\s/.test(String.fromCharCode(code)));
}

/** The first offset from `start` that is not whitespace, or `end`. */
export function skipWhitespace(text: string, start = 0, end = text.length): number {
  let at = start;
  while (at < end && isWhitespace(text.charCodeAt(at))) at++;
  return at;
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}
