import type { Expression } from '../../hcl/ast.js';
import { parseJsonValue } from '../../hcl/parse.js';
import { Source, type Span } from '../../hcl/source.js';
import { HclSyntaxError, NestingError, SizeError } from '../../hcl/syntax-error.js';
import type { Scope } from '../expressions/scope.js';
import { type Budget, checkCollectionSize, checkValueDepth } from '../limits.js';
import { unknownLike } from '../values/derive.js';
import { parseNumber } from '../values/numbers.js';
import type { Origin } from '../values/origin.js';
import { stretchesOf, type Text } from '../values/text.js';
import type { UnknownValue, Value } from '../values/value.js';
import { boolValue, nullValue, tupleValue } from '../values/value.js';
import type { Builtins } from './call.js';
import { decodedOrUnknown, malformed } from './decoding.js';
import { Draft, untyped } from './draft.js';
import { encoder, rememberedIn } from './encoded.js';
import { encodeJson } from './json-encode.js';

function draftOf(text: Text, at: Span): Draft {
  const draft = new Draft(text, at);
  let isInString = false;
  for (const piece of stretchesOf(text)) {
    if (piece.kind === 'unknown') {
      draft.write(isInString ? draft.placeholder(piece) : `"${draft.placeholder(piece)}"`);
      continue;
    }
    draft.write(piece);
    if (text.kind === 'unknown')
      for (const [mark] of piece.value.matchAll(/\\.|"/g)) if (mark === '"') isInString = !isInString;
  }
  return draft;
}

function readJson(text: Text, at: Span, budget: Budget): Value {
  const remembered = rememberedIn(text, ['json'], at);
  if (remembered) return remembered;
  const draft = draftOf(text, at);
  budget.spend(draft.whole.value.length >> 2);

  const read = (node: Expression): Value => {
    budget.spend(3);
    if (node.kind === 'string') {
      const string = draft.filled(node.value, node.start + 1, node.end - 1);
      return string.kind === 'unknown' && !string.parts ? untyped(string) : string;
    }
    const origin = draft.originOf(node.start, node.end, node.kind === 'number' ? node.text : undefined);
    if (node.kind === 'tuple') return tupleValue(node.items.map(read), origin);
    if (node.kind === 'object') return readObject(node, origin);
    if (node.kind === 'number') return { ...(parseNumber(node.text) ?? malformed(text, 'JSON')), origin };
    return node.kind === 'bool' ? boolValue(node.value, origin) : nullValue(origin);
  };

  const readObject = (object: Expression<'object'>, origin: Origin): Value => {
    const entries = new Map<string, Value>();
    const keyOrigins = new Map<string, Origin | undefined>();
    let doubt: UnknownValue | undefined;
    for (const item of object.items) {
      const key = read(item.key);
      if (key.kind === 'unknown') doubt ??= key;
      if (key.kind !== 'string') continue;
      entries.set(key.value, read(item.value));
      keyOrigins.set(key.value, key.origin);
    }
    return { entries, keyOrigins, origin, ...(doubt ? unknownLike(doubt) : { kind: 'object' }) };
  };

  try {
    return read(parseJsonValue(new Source('', draft.whole.value)));
  } catch (error) {
    if (error instanceof SizeError) checkCollectionSize(Infinity);
    if (error instanceof NestingError) checkValueDepth(Infinity);
    if (error instanceof HclSyntaxError) return malformed(text, 'JSON');
    throw error;
  }
}

/** The value of a JSON text, which may have gaps. Unknown if it is not valid. */
export const decodeJson = (text: Value, at: Span, { budget }: Pick<Scope, 'budget'>): Value =>
  decodedOrUnknown(text, at, (json) => readJson(json, at, budget));

export const jsonFunctions: Builtins = {
  jsondecode: { takes: 1, run: (call) => readJson(call.text(0), call.span, call.context.scope.budget) },
  jsonencode: encoder('json', encodeJson),
};
