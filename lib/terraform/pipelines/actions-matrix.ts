// The combinations of values that a job of GitHub Actions is run with.
import type { Word } from '../assignments.js';
import { child, entriesOf, itemsInList, scalarIn } from './yaml-words.js';

/** By their dotted names, such as `matrix.stage.name`. */
export type Combination = ReadonlyMap<string, Word>;

/** GitHub's own limit for a matrix. */
export const MAX_COMBINATIONS = 256;
const MAX_DEPTH = 3;

function flattened(name: string, node: unknown, depth = 0): [string, Word][] {
  const word = scalarIn(node);
  if (word) return [[name, word]];
  return depth < MAX_DEPTH
    ? entriesOf(node).flatMap(([key, inner]) => flattened(`${name}.${key}`, inner, depth + 1))
    : [];
}

/** Each way to take one of every list. A list that would make them too many is left out, and so stays unknown. */
export const product = (lists: readonly (readonly Combination[])[]): Combination[] =>
  lists.reduce<Combination[]>(
    (all, list) =>
      list.length === 0 || all.length * list.length > MAX_COMBINATIONS
        ? all
        : all.flatMap((one) => list.map((other) => new Map([...one, ...other]))),
    [new Map()],
  );

/** As GitHub expands `strategy.matrix`. What an expression gives is left out. */
export function combinationsOf(matrix: unknown): Combination[] {
  const axes = entriesOf(matrix).filter(([key]) => key !== 'include' && key !== 'exclude');
  const entries = (key: string): Combination[] =>
    itemsInList(child(matrix, key))
      .slice(0, MAX_COMBINATIONS)
      .map((item) => new Map(flattened('matrix', item)));
  const lists = axes.map(([key, values]) =>
    itemsInList(values).map((value) => new Map(flattened(`matrix.${key}`, value))),
  );
  const excluded = entries('exclude');
  const holds = (one: Combination, part: Combination) =>
    [...part].every(([name, { text }]) => one.get(name)?.text === text);
  const original = axes.length === 0 ? [] : product(lists).filter((one) => !excluded.some((part) => holds(one, part)));

  // An included entry extends each combination whose own values it leaves as they are, or else is one more.
  const extended = original.map((one) => ({ own: one, all: new Map(one) }));
  const added = entries('include').filter((entry) => {
    const fitting = extended.filter(({ own }) =>
      [...entry].every(([name, { text }]) => (own.get(name)?.text ?? text) === text),
    );
    for (const { all } of fitting) for (const [name, word] of entry) all.set(name, word);
    return fitting.length === 0;
  });
  const combinations = [...extended.map(({ all }) => all), ...added];
  return combinations.length > 0 ? combinations : [new Map()];
}
