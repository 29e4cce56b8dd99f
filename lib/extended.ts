/**
 * `{ ...object, ...more }`, for what runs often. Where a literal starts with a spread and then adds a property, Node 20
 * makes a new hidden class each time. That takes fifteen times as long, and slows all code that reads the result.
 * Where no name can clash, `{ added, ...object }` is as quick.
 */
export const extended = <T extends object, const More extends object>(object: T, more: More) =>
  Object.assign({}, object, more) as Omit<T, keyof More> & More;
