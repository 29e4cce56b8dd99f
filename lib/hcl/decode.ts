import { Buffer } from 'node:buffer';

/** `unreadable` completes the sentence "it was not read because …". */
export type Decoded = { text: string } | { unreadable: string };

type ByteOrder = 'little' | 'big';

const BOM = 0xfeff;
const SAMPLE_BYTES = 512;

/** Gives a file's text as `Source` wants it: no BOM, and `\n` line ends on the same lines. */
export function decodeText(content: Uint8Array | string): Decoded {
  if (typeof content === 'string') return clean(content);

  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const order = utf16Order(bytes);
  // A stray byte of another encoding becomes U+FFFD: Terraform too accepts one in a comment.
  if (!order) return clean(bytes.toString('utf8'));
  if (bytes.length % 2 !== 0) return { unreadable: 'it is UTF-16 text that ends in the middle of a character' };
  return clean((order === 'little' ? bytes : Buffer.from(bytes).swap16()).toString('utf16le'));
}

function clean(decoded: string): Decoded {
  if (decoded.includes('\0')) return { unreadable: 'it is binary, or text in an encoding other than UTF-8 and UTF-16' };
  const text = decoded.charCodeAt(0) === BOM ? decoded.slice(1) : decoded;
  if (!text.includes('\r')) return { text };
  // With bare carriage returns alone, all of a file that starts with a comment would pass for that comment.
  return { text: text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n') };
}

/** Without a BOM, UTF-16 shows in its ASCII characters: every other byte is zero. */
function utf16Order(bytes: Buffer): ByteOrder | undefined {
  if (bytes.length < 2) return undefined;
  if (bytes.readUInt16LE() === BOM) return 'little';
  if (bytes.readUInt16BE() === BOM) return 'big';

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  const isMostlyAscii = (low: number, high: number) => {
    let count = 0;
    for (let at = 0; at + 1 < sample.length; at += 2) if (sample[at + high] === 0 && sample[at + low] !== 0) count++;
    return count > sample.length / 4;
  };
  if (isMostlyAscii(0, 1)) return 'little';
  return isMostlyAscii(1, 0) ? 'big' : undefined;
}
