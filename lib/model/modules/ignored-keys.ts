// The keys of a pool's entry that its module accepts and does nothing with.
import type { Span } from '../../hcl/source.js';
import { equivalentOf, nearestName } from '../../knowledge/modules/names.js';
import type { ModuleRelease, InputPart } from '../../knowledge/modules/releases.js';
import { oncePer } from '../../lazy.js';
import { itemsOf, type ModuleCall, type Setting } from '../../resources/index.js';
import { watchReads } from '../../resources/reads.js';
import type { ValuePath } from '../../terraform/contracts/misfits.js';
import { isBlank, isReadElsewhere, keyIn, unreadKeysIn, writtenAt } from '../../terraform/contracts/unread-keys.js';
import type { UnreadKey } from '../../terraform/contracts/unread-keys.js';
import { isMapping, type MappingValue } from '../../terraform/values/value.js';
import type { Site } from '../model.js';
import { settingOf } from './places.js';
import { moduleUsesIn, type ModuleUse } from './uses.js';

export interface IgnoredKey {
  /** To the object that holds it, from the input on. Empty for an input of a Terragrunt unit. */
  readonly path: ValuePath;
  readonly key: string;
  readonly at: Setting<unknown>;
  readonly isDropped: boolean;
  /** The key that does its job, or that it is a slip for. */
  readonly instead: string | undefined;
  readonly otherRelease?: ReturnType<ModuleRelease['otherReleaseWith']>;
  /** Another input, whose entries do take the key. */
  readonly takenBy?: string | undefined;
  /** An input that holds it for each pool by name. */
  readonly keyedInput?: string | undefined;
}

/** Where the pools are declared, and where their sizes and counts are written. */
const placesOfPools = oncePer(({ pools }: Site): ReadonlySet<Span | undefined> => {
  const located = () =>
    pools.flatMap((pool) => [pool, pool.count, pool.minCount, pool.maxCount, ...itemsOf(pool.sizes)]);
  return new Set(watchReads(located).result.flatMap(({ origin }) => writtenAt({ origin }) ?? []));
});

function describesPool(site: Site, object: MappingValue): boolean {
  const places = placesOfPools(site);
  const scalars = [...object.entries.values()].filter((value) => !isMapping(value));
  const items = scalars.flatMap((value) => (value.kind !== 'unknown' && 'items' in value ? value.items : []));
  return [object, ...scalars, ...items.filter((item) => !isMapping(item))].some((one) => places.has(writtenAt(one)));
}

const takes = (part: InputPart | undefined, key: string) => {
  const inner = part?.parts.get(key);
  return inner !== undefined && inner.reads !== 'nothing';
};

/** What the rest of a mapped module, and its other releases, make of the key. */
function elsewhereIn(release: ModuleRelease, { path, key }: UnreadKey) {
  const steps: string[] = [];
  let parts: ReadonlyMap<string, InputPart> | undefined = release.inputs;
  for (const step of path) {
    steps.push(parts?.has(String(step)) ? String(step) : '*');
    parts = parts?.get(steps.at(-1) ?? '')?.parts;
  }
  const isEntry = steps.length === 1 || (steps.length === 2 && steps[1] === '*');
  const others = isEntry
    ? [...release.inputs].filter(([name, { shapesPools }]) => shapesPools && name !== path[0])
    : [];
  return {
    otherRelease: release.otherReleaseWith([...steps, key].join('.')),
    takenBy: others.find(([, input]) => takes(input.parts.get('*'), key))?.[0],
    keyedInput: others.find(([name]) => name === `node_pools_${key.replace(/^node_/, '')}`)?.[0],
  };
}

function explained({ site, evaluated, mapped }: ModuleUse, unread: UnreadKey): IgnoredKey[] {
  const { path, holder, key, isDropped, known } = unread;
  const elsewhere = mapped && elsewhereIn(mapped.release, unread);
  const instead = equivalentOf(key, known) ?? nearestName(key, known);
  const other = instead === undefined ? undefined : holder.entries.get(instead);
  if (other && !isBlank(other)) return [];
  // A release that the knowledge lacks may read more.
  const isExplained = instead !== undefined || Object.values(elsewhere ?? {}).some(Boolean);
  if (mapped?.release.match === 'newest' && !isExplained) return [];
  if (isReadElsewhere(unread, site.deployment.tree, evaluated?.module)) return [];
  return [{ path, key, at: settingOf(keyIn(holder, key)), isDropped, instead, ...elsewhere }];
}

/** A unit shares inputs with others, so only one that this module has under another name is worth a word. */
function renamedForUnit({ mapped, instance, names }: ModuleUse): IgnoredKey[] {
  const holder = instance.block.body.attributes.length === 0 ? mapped?.call.inputs.raw : undefined;
  if (!mapped || !holder || !isMapping(holder)) return [];
  const { inputs } = mapped.release;
  return [...holder.entries].flatMap(([key, value]) => {
    const instead = inputs.has(key) || isBlank(value) ? undefined : equivalentOf(key, [...inputs.keys()]);
    if (instead === undefined || names.includes(instead)) return [];
    const otherRelease = mapped.release.otherReleaseWith(key);
    if (!otherRelease && !inputs.get(instead)?.shapesPools) return [];
    return { path: [], key, at: settingOf(keyIn(holder, key)), isDropped: false, instead, otherRelease };
  });
}

export const ignoredKeysOf = oncePer((use: ModuleUse): IgnoredKey[] => {
  const { site, contract, mapped, names } = use;
  if (mapped ? mapped.release.match === 'outdated' : site.pools.length === 0) return [];
  const unread = names.flatMap((name) => {
    const input = contract.inputs.get(name);
    const value = input && (!mapped || mapped.release.inputs.get(name)?.shapesPools) ? use.given(name) : undefined;
    if (!input || !value) return [];
    const keys = unreadKeysIn(value, input.type(), input.usage, (object) => !!mapped || describesPool(site, object));
    return keys.map((one) => ({ ...one, path: [name, ...one.path] }));
  });
  return [...renamedForUnit(use), ...unread.flatMap((one) => explained(use, one))];
});

const usesByCall = oncePer((site: Site) => new Map(moduleUsesIn(site).map((use) => [use.mapped?.call, use])));

export function ignoredKeysByCall(site: Site, call: ModuleCall): IgnoredKey[] {
  const use = usesByCall(site).get(call);
  return use ? ignoredKeysOf(use) : [];
}
