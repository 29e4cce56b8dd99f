import type { Value } from '../terraform/values/value.js';

/** An element with what it owes to its collection: sensitivity, and the way that the collection came. */
export function takenFrom(collection: Value, element: Value): Value {
  const { origin } = collection;
  const own = element.origin;
  return {
    ...element,
    sensitive: collection.sensitive === true || element.sensitive,
    origin: origin
      ? { role: own?.role === 'absent' ? 'absent' : 'expression', span: origin.span, from: own, inputs: [origin] }
      : own,
  };
}
