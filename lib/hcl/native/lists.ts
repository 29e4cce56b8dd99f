const NONE: readonly never[] = [];

/** A list that was pushed to has room for sixteen more items, which would be a third of a syntax tree. */
export const trimmed = <T>(list: T[]): readonly T[] => (list.length === 0 ? NONE : list.slice());
