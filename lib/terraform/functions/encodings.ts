import type Iconv from 'iconv-lite';
import { lazyPackage } from '../../lazy.js';
import { objectOf, STRING } from '../values/type.js';
import type { Value } from '../values/value.js';
import { objectValue } from '../values/value.js';
import { base64Bytes } from './base64.js';
import { type Builtins, type Call, undecided } from './call.js';

const iconv = lazyPackage<typeof Iconv>('iconv-lite');

/** The character sets that Go and iconv-lite know by the same name and map alike. */
const CHARSETS = /^(utf-8|utf-16[lb]e|utf-16|us-ascii|latin1|iso-8859-(1|2|5|9|15)|windows-125[0-24]|koi8-r|ibm437)$/;

function charsetOf(call: Call): string {
  const name = call.string(1).toLowerCase();
  return CHARSETS.test(name) ? name : undecided(`\`${call.name}\` is given a character set that is not supported`);
}

function textencodebase64(call: Call): string {
  const [text, name] = [call.string(0), charsetOf(call)];
  const charset = name === 'utf-16' ? 'utf-16be' : name;
  const bytes = iconv().encode(text, charset, { addBOM: name === 'utf-16' && text !== '' });
  const isFaithful = name.startsWith('utf') || iconv().decode(bytes, charset) === text;
  return isFaithful ? bytes.toString('base64') : call.refuse();
}

function textdecodebase64(call: Call): string {
  const [name, bytes] = [charsetOf(call), base64Bytes(call.string(0)) ?? call.refuse()];
  const charset = name === 'utf-16' ? (bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-16be') : name;
  const text = iconv().decode(bytes, charset, { stripBOM: name === 'utf-16' });
  const isCut = name.startsWith('utf-16') && bytes.length % 2 === 1;
  return isCut || /[\ufffd\p{Cs}]/u.test(text) ? call.refuse() : text;
}

const percentEncoded = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

function urlencode(call: Call): string {
  const text = call.string(0);
  call.spend(text.length >> 3);
  const encoded = encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));
  return encoded.replace(/[!'()*]/g, percentEncoded).replaceAll('%20', '+');
}

function csvRows(call: Call): string[][] {
  const text = call.string(0).replace(/\r(?=\n|$)/g, '');
  const field = /(?:((?:"[^"]*")+)|([^",\n]*))(,|\n|$)/y;
  const rows: string[][] = [];
  let row: string[] = [];
  while (field.lastIndex < text.length || row.length > 0) {
    call.spend(3);
    const [whole, quoted, bare = '', end] = field.exec(text) ?? call.refuse();
    if (whole === '\n' && row.length === 0) continue;
    row.push(quoted?.slice(1, -1).replaceAll('""', '"') ?? bare);
    if (end === ',') continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

function csvdecode(call: Call): Value {
  const [header, ...rows] = csvRows(call);
  if (!header || new Set(header).size < header.length) return call.refuse();
  const items = rows.map((row) => {
    if (row.length !== header.length) return call.refuse();
    return objectValue(new Map(header.map((name, at) => [name, call.madeString(row[at] ?? '')])), call.origin);
  });
  return { kind: 'list', items, element: objectOf(header.map((name) => [name, STRING])) };
}

export const encodingFunctions: Builtins = {
  csvdecode: { takes: 1, run: csvdecode },
  textdecodebase64: { takes: 2, gives: STRING, run: textdecodebase64 },
  textencodebase64: { takes: 2, gives: STRING, run: textencodebase64 },
  urlencode: { takes: 1, gives: STRING, run: urlencode },
};
