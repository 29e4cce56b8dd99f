import { extended } from '../../extended.js';
import type { Expression } from '../../hcl/ast.js';
import type { Span } from '../../hcl/source.js';
import { convert } from '../values/convert.js';
import { workedOut, outOf, picked, unknownLike } from '../values/derive.js';
import { isNeverNull, withinLimits } from '../values/inspect.js';
import type { Type } from '../values/type.js';
import { ANY, isPrimitive, listType, NUMBER, UNDECIDED } from '../values/type.js';
import { typeOf } from '../values/unify.js';
import type { UnknownValue, Value } from '../values/value.js';
import { isMapping, isSequence, tupleValue, withOrigin } from '../values/value.js';
import { asText, type Context, evaluateElement } from './context.js';
import { fail } from './failure.js';

/** The name under which a splat binds its element. No variable can have it. */
export const SPLAT_ITEM = '*';

/** What `value[key]` has for a type, whichever element it is. */
export function elementType(value: Value): Type | undefined {
  const type = typeOf(value);
  return 'element' in type ? type.element : undefined;
}

/** The entry of a mapping or handle: undefined when there is certainly none. */
export function entryOf(object: Value, name: string, context: Context): Value | undefined {
  if (isMapping(object)) return object.entries.get(name);
  if (object.kind !== 'unknown') return fail(`it takes an attribute of a ${object.kind}`, [object]);
  if (object.member) return object.member(name);
  const certain = object.entries?.get(name);
  if (certain || (object.keys && !object.keys.has(name))) return certain;

  context.risk ??= object;
  const type = typeOf(object);
  if (!['any', 'map', 'object'].includes(type.kind)) return fail(`it takes an attribute of a ${type.kind}`, [object]);
  if (type.kind !== 'object') return unknownLike(object, elementType(object));
  const attribute = type.attributes.get(name);
  return attribute && unknownLike(object, attribute.type);
}

export function readAttribute(object: Value, name: string, span: Span, context: Context, key?: Value): Value {
  const entry =
    entryOf(object, name, context) ??
    fail('it takes an attribute or key that is not there', key ? [object, key] : [object]);
  const value = picked(entry, span, object, key);
  // Nothing is known of the entry but which one it is, and that tells two uses of it to be the same.
  const isOpaque = object.kind === 'unknown' && entry.kind === 'unknown' && !entry.origin;
  return isOpaque && object.origin && value.origin ? withOrigin(value, extended(value.origin, { name })) : value;
}

export function indexInto(collection: Value, key: Value, span: Span, context: Context): Value {
  if (collection.kind === 'null' || key.kind === 'null')
    return fail('it indexes with or into a null', [collection, key]);
  if (collection.kind === 'set' || isPrimitive(collection)) return fail(`it indexes into a ${collection.kind}`);
  const undecided = (cause: UnknownValue) => {
    context.risk ??= cause;
    return workedOut(unknownLike(cause, elementType(collection)), span, [collection, key]);
  };
  if (key.kind === 'unknown') return undecided(key);

  if (isSequence(collection)) {
    const index = convert(key, NUMBER);
    const item = index?.kind === 'number' && !index.exact ? collection.items[index.value] : undefined;
    return picked(item ?? fail('it takes an item that is not there', [collection, key]), span, collection, key);
  }
  const mayBeIndex = collection.kind === 'unknown' && !collection.entries && convert(key, NUMBER) !== undefined;
  if (mayBeIndex && (key.kind === 'number' || !collection.member)) {
    const item = undecided(collection);
    const isNamed = 'value' in key && !key.sensitive && collection.origin;
    return isNamed && item.origin ? withOrigin(item, extended(item.origin, { name: String(key.value) })) : item;
  }
  const name = asText(key, context, 'a key');
  return name.kind === 'string' ? readAttribute(collection, name.value, span, context, key) : undecided(name);
}

export function evaluateSplat(splat: Expression<'splat'>, context: Context): Value {
  const source = context.evaluate(splat.collection, context);
  const outer = context.bindings;
  const visit = (item: Value) => {
    context.bindings = { name: SPLAT_ITEM, value: picked(item, splat, source), outer };
    const result = evaluateElement(splat.each, context);
    context.bindings = outer;
    return result;
  };
  const result = (value: Value) => withinLimits(workedOut(outOf(source, value), splat, [source]));
  const { kind } = typeOf(source);
  const isList = kind === 'list' || kind === 'set';

  if (source.kind === 'null')
    return isList || kind === 'tuple' ? fail('it splats a null list') : result(tupleValue([]));
  if (isSequence(source)) {
    const items = source.items.map(visit);
    if (source.kind === 'tuple') return result(tupleValue(items));
    if (items.length > 0) return result({ kind: 'list', items });
    const { risk } = context;
    const element = elementType(source) ?? ANY;
    const sample = visit({ kind: 'unknown', reason: 'the list is empty', type: element });
    context.risk = risk;
    return result({ kind: 'list', items, element: element === ANY ? ANY : typeOf(sample) });
  }
  if (source.kind !== 'unknown' || source.member || source.entries) return result(tupleValue([visit(source)]));
  if (isNeverNull(source) && isPrimitive({ kind })) return result(tupleValue([visit(source)]));
  context.risk ??= source;
  return result({
    ...unknownLike(source, isList ? listType(UNDECIDED) : undefined),
    items: source.items?.map(visit) ?? [],
  });
}
