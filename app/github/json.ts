/** What a dotted path leads to in JSON of unknown shape, if anything. */
export const fieldAt = (json: unknown, path: string): unknown => path.split('.').reduce(propertyOf, json);

const propertyOf = (value: unknown, name: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
