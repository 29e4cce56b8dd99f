// What a change to a resource's arguments does: the provider's own plans, under the rows that are kept by hand.
import { providerArguments } from '../knowledge/providers/arguments.js';
import { providerChanges } from '../knowledge/providers/changes.js';
import { providerOfType } from '../knowledge/providers/releases.js';
import type { ArgumentRow, ReplacementRow } from '../knowledge/replacements.js';
import { oncePer } from '../lazy.js';
import { mayBeSet, type Resource } from '../resources/index.js';
import type { Conditions, Replacement } from './argument-change.js';
import { plannedReplacements } from './planned-replacements.js';
import { replacementsByRows, statesEffect } from './replacement-rows.js';

/** Blocks of a cluster that are compared as pools. */
const POOL_BLOCK = /^(default_)?node_pool$/;

type Rows = readonly (ArgumentRow | ReplacementRow)[];

const rowsByPath = oncePer(
  (rows: Rows) => new Map(rows.flatMap((row) => row.arguments.flat().map((path) => [path, row]))),
);

/** A row that states an effect speaks for its arguments alone. Any other only says how to compare them. */
export function replacementsBetween(
  before: Resource,
  after: Resource,
  rows: Rows,
  conditions: Conditions = {},
): Replacement[] {
  const [type = '', ...block] = after.type.split('.');
  const inResource = (path: string) => [...block, path].join('.');
  const isOwn = before.type === after.type && after.providerName.startsWith(providerOfType(type));
  const changes = isOwn ? providerChanges(type, after.provider) : undefined;
  const rowOf = (path: string) => rowsByPath(rows).get(path);

  // The state of a release that lacked an argument says nothing of it.
  const isBumped = before.provider.toString() !== after.provider.toString();
  const isNew = (path: string) => isBumped && providerArguments(type, before.provider)?.said(path).includes(undefined);
  const factsOf = (path: string) => {
    const [row, facts] = [rowOf(path), changes?.get(inResource(path))];
    return !facts || (row && statesEffect(row)) || POOL_BLOCK.test(path) || isNew(inResource(path)) ? undefined : facts;
  };
  /** Without such a block as a whole, the provider keeps all that was in it. */
  const isInKeptBlock = (path: string) =>
    [...path.matchAll(/\./g)]
      .map(({ index }) => path.slice(0, index))
      .some((outer) => changes?.get(inResource(outer))?.kept && !mayBeSet(after.fields.block(outer).presence));

  const effect = /_cluster(_v2)?$/.test(type) ? 'replaces-cluster' : 'replaces';
  const stated = replacementsByRows(before, after, rows, conditions).filter(({ path }) => !isInKeptBlock(path));
  const planned = plannedReplacements({ before, after, factsOf, rowOf, conditions })
    // A row has told of this block already.
    .filter((block) => !stated.some(({ path }) => path.startsWith(`${block.path}.`)))
    .map((one): Replacement => ({ ...one, effect, argument: after.spell(one.path) }));
  return [...planned, ...stated];
}
