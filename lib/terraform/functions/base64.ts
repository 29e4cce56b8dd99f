import { isUtf8 } from 'node:buffer';
import { unknownLike } from '../values/derive.js';
import { normalized } from '../values/text.js';
import { STRING } from '../values/type.js';
import type { Value } from '../values/value.js';
import { stringValue, unknownValue } from '../values/value.js';
import type { Builtins } from './call.js';

/** Undefined unless the text is standard, padded base64. Line ends do not count. */
export function base64Bytes(text: string): Buffer | undefined {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined) ? Buffer.from(joined, 'base64') : undefined;
}

function decoded(text: Value): Value | undefined {
  if (text.kind !== 'string' && text.kind !== 'unknown') return undefined;
  if (text.encoded?.format === 'base64') return text.encoded.value;
  if (text.kind === 'unknown') return unknownLike(text, STRING);
  const bytes = base64Bytes(text.value);
  return bytes && isUtf8(bytes) ? stringValue(normalized(bytes.toString())) : undefined;
}

/** The text that was encoded, with its known parts. Unknown if it is not base64 of UTF-8. */
export function decodeBase64(text: Value): Value {
  const value = decoded(text) ?? unknownValue('it is not text in base64');
  const { origin } = text;
  return {
    ...value,
    origin: origin ? { role: 'expression', span: origin.span, from: value.origin, inputs: [origin] } : value.origin,
    sensitive: value.sensitive === true || text.sensitive,
  };
}

export const base64Functions: Builtins = {
  base64decode: {
    takes: 1,
    gives: STRING,
    run: (call) => (decoded(call.text(0)) ? decodeBase64(call.text(0)) : call.refuse()),
  },
  base64encode: {
    takes: 1,
    gives: STRING,
    run(call) {
      const value = call.text(0);
      const encoded = { format: 'base64', value } as const;
      if (value.kind === 'unknown') return { ...unknownLike(value, STRING), isNotNull: true, encoded };
      return { kind: 'string', value: Buffer.from(value.value).toString('base64'), encoded };
    },
  },
};
