// Which changes replace a resource in every release that a root allows.
import { extended } from '../../extended.js';
import { Recent } from '../../recent.js';
import type { Versions } from '../../resources/index.js';
import type { ArgumentFacts, ChangeFacts, ProviderHistory, Replacing } from './facts.js';
import { ARGUMENTS, CHANGES } from './files.js';
import { factsAt, witnessesOf } from './releases.js';

export interface ProviderChange extends ChangeFacts {
  /** Set for a block that holds something which replaces, or whose coming or going does. */
  readonly isBlock?: boolean;
}

/** By dotted path. */
export type ProviderChanges = ReadonlyMap<string, ProviderChange>;

function common(verdicts: readonly (Replacing | undefined)[]): Replacing | undefined {
  if (verdicts.includes(undefined)) return undefined;
  const [first, ...others] = verdicts.filter((verdict) => typeof verdict === 'object');
  return first?.filter((value) => others.every((other) => other.includes(value))) ?? true;
}

function agreed(all: readonly ChangeFacts[]): ChangeFacts {
  const any = (flag: 'kept' | 'anyCase' | 'anyOrder' | 'mayGrow') => all.some((facts) => facts[flag]) || undefined;
  const defaults = new Set(all.map((facts) => facts.default));
  return {
    set: common(all.map(({ set }) => set)),
    change: common(all.map(({ change }) => change)),
    remove: common(all.map(({ remove }) => remove)),
    default: defaults.size === 1 ? all[0]?.default : undefined,
    kept: any('kept'),
    anyCase: any('anyCase'),
    anyOrder: any('anyOrder'),
    mayGrow: any('mayGrow'),
  };
}

function tableOf(
  type: string,
  history: ProviderHistory<ChangeFacts>,
  schema: ProviderHistory<ArgumentFacts>,
  allowed: Versions,
) {
  // A replacement is only a warning, so the nearest release that was asked speaks for those beyond it.
  const around = witnessesOf(type, history, allowed).releases;
  const witnesses = around.length > 0 ? around : history.releases.slice(0, 1);
  const newest = witnesses.at(-1) ?? '';
  const later = history.releases.slice(history.releases.indexOf(newest));
  const table = new Map<string, ProviderChange>();
  for (const path of Object.keys(history.paths)) {
    const has = (release: string) => factsAt(schema, path, release) !== undefined;
    // google-beta has an argument before google does.
    const having = witnesses.some(has) ? witnesses.filter(has) : later.filter(has).slice(0, 1);
    if (having.length === 0) continue;
    const facts = agreed(having.map((release) => factsAt(history, path, release) ?? {}));
    const isBlock = factsAt(schema, path, having.at(-1) ?? '')?.type === 'block';
    // An argument that goes with the release that drops it changes nothing.
    const isDropped = !has(newest) && witnesses.some(has);
    table.set(path, extended(facts, { isBlock, ...(isDropped && { remove: undefined, kept: true }) }));
    if (!(facts.set ?? facts.change ?? facts.remove)) continue;
    for (const { index } of path.matchAll(/\./g))
      table.set(path.slice(0, index), { ...table.get(path.slice(0, index)), isBlock: true });
  }
  return table;
}

/** Both sides of a change, and most roots of a repository, allow the same releases. */
const recent = new Recent<ProviderChanges>(50);

/** Empty for a type that no binary was asked about. */
export function providerChanges(type: string, allowed: Versions): ProviderChanges {
  const [history, schema] = [CHANGES[type], ARGUMENTS[type]];
  if (!history || !schema) return new Map();
  return recent.obtain(`${type} ${allowed.key}`, () => tableOf(type, history(), schema(), allowed));
}
