import type * as Crypto from 'node:crypto';
import { lazyPackage } from '../../lazy.js';
import { STRING } from '../values/type.js';
import { base64Bytes } from './base64.js';
import { type Builtin, type Builtins, type Call, undecided } from './call.js';
import { bytesOf } from './files.js';

const crypto = lazyPackage<typeof Crypto>('node:crypto');

/** A private-key operation takes as long as this many steps. */
const RSA_STEPS = 50_000;

const UUID_NAMESPACES = new Map(
  Object.entries({ dns: '10', url: '11', oid: '12', x500: '14' }).map(([name, digits]) => [
    name,
    `6ba7b8${digits}-9dad-11d1-80b4-00c04fd430c8`,
  ]),
);

const hash = (algorithm: string, encoding: 'hex' | 'base64', read: (call: Call) => string | Uint8Array): Builtin => ({
  takes: 1,
  gives: STRING,
  run(call) {
    call.spend(5);
    return crypto().createHash(algorithm).update(read(call)).digest(encoding);
  },
});

const text = (call: Call): string => call.string(0);

function uuidv5(call: Call): string {
  const written = UUID_NAMESPACES.get(call.string(0)) ?? call.string(0);
  const namespace = written.replace(/^urn:uuid:(?=.{36}$)|^\{(?=.{36}\}$)|(?<=^\{.{36})\}$/gi, '');
  if (!/^([\da-f]{32}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i.test(namespace)) return call.refuse();
  const bytes = crypto()
    .createHash('sha1')
    .update(namespace.replaceAll('-', ''), 'hex')
    .update(call.string(1))
    .digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function rsadecrypt(call: Call): string {
  const [secret, key] = [base64Bytes(call.string(0)) ?? call.refuse(), call.string(1)];
  if (!key.includes('PRIVATE KEY')) return call.refuse();
  call.spend(RSA_STEPS);
  let block: Buffer;
  try {
    // Node no longer removes the padding of PKCS #1 v1.5 itself.
    block = crypto().privateDecrypt({ key, padding: crypto().constants.RSA_NO_PADDING }, secret);
  } catch {
    return undecided('`rsadecrypt` is given a key in a form that is not supported');
  }
  const paddingEnd = block.indexOf(0, 2);
  return block.readUInt16BE(0) === 2 && paddingEnd >= 10 ? block.toString('utf8', paddingEnd + 1) : call.refuse();
}

export const hashFunctions: Builtins = {
  base64sha256: hash('sha256', 'base64', text),
  base64sha512: hash('sha512', 'base64', text),
  filebase64sha256: hash('sha256', 'base64', bytesOf),
  filebase64sha512: hash('sha512', 'base64', bytesOf),
  filemd5: hash('md5', 'hex', bytesOf),
  filesha1: hash('sha1', 'hex', bytesOf),
  filesha256: hash('sha256', 'hex', bytesOf),
  filesha512: hash('sha512', 'hex', bytesOf),
  md5: hash('md5', 'hex', text),
  rsadecrypt: { takes: 2, gives: STRING, run: rsadecrypt },
  sha1: hash('sha1', 'hex', text),
  sha256: hash('sha256', 'hex', text),
  sha512: hash('sha512', 'hex', text),
  uuidv5: { takes: 2, gives: STRING, run: uuidv5 },
};
