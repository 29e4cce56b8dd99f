/** `unreadable` completes the sentence "it was not read because …". */
export type Decoded = { text: string } | { unreadable: string };

// In UTF-8 a stray byte of another encoding becomes U+FFFD: Terraform too accepts one in a comment.
const UTF8 = new TextDecoder();

/** By the first two bytes, as one number. */
const UTF16_BOMS = new Map([
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

/** Gives a file's text as `Source` wants it: no BOM, and `\n` line ends on the same lines. */
export function decodeText(content: Uint8Array | string): Decoded {
  if (typeof content === 'string') return clean(content.replace(/^\ufeff/, ''));
  const encoding = UTF16_BOMS.get((content[0] ?? 0) * 256 + (content[1] ?? 0));
  const decoder = encoding ? new TextDecoder(encoding, { fatal: true }) : UTF8;
  try {
    return clean(decoder.decode(content));
  } catch {
    return { unreadable: 'it starts with the BOM of UTF-16, but is not valid UTF-16' };
  }
}

function clean(text: string): Decoded {
  if (text.includes('\0'))
    return {
      unreadable: 'it holds NUL bytes, so it is binary, or in an encoding other than UTF-8 and UTF-16 with a BOM',
    };
  if (!text.includes('\r')) return { text };
  // With bare carriage returns alone, all of a file that starts with a comment would pass for that comment.
  return { text: text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n') };
}
