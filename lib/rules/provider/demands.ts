// What the provider demands of each argument. Of most it demands nothing, and those are not evaluated.
import { groupBy } from '../../grouping.js';
import type { ProviderArguments } from '../../knowledge/providers/arguments.js';
import type { ArgumentFacts } from '../../knowledge/providers/facts.js';
import { oncePer } from '../../lazy.js';
import { detached } from '../../recent.js';
import type { WrittenName } from '../index.js';
import { hasLimits } from './limits.js';

/** What the witnesses that have an argument or block all demand of it. */
export class Demands {
  /** Of the resource itself. */
  static readonly of = oncePer((known: ProviderArguments) => new Demands(known, '', []));

  readonly isLimited: boolean;
  readonly isBlock: boolean;
  readonly most: number;
  readonly rivals: readonly string[];
  readonly #inner = new Map<string, Demands>();

  private constructor(
    private readonly known: ProviderArguments,
    readonly path: string,
    readonly said: readonly ArgumentFacts[],
  ) {
    const allAgree = (holds: (facts: ArgumentFacts) => boolean | undefined) => said.length > 0 && said.every(holds);
    this.isLimited = allAgree(hasLimits);
    this.isBlock = allAgree(({ type }) => type === 'block');
    this.most = allAgree(({ most }) => most !== undefined) ? Math.max(...said.map(({ most = 0 }) => most)) : Infinity;
    this.rivals = said[0]?.conflicts?.filter((rival) => allAgree(({ conflicts }) => conflicts?.includes(rival))) ?? [];
  }

  pathOf(name: string): string {
    return this.path === '' ? name : `${this.path}.${name}`;
  }

  /** Of a name in this block. Nothing when no witness has it. */
  on(name: string): Demands | undefined {
    const kept = this.#inner.get(name);
    if (kept) return kept;
    const path = this.pathOf(name);
    const said = this.known.said(path).filter((facts) => facts !== undefined);
    if (said.length === 0) return undefined;
    const demands = new Demands(this.known, detached(path), said);
    this.#inner.set(detached(name), demands);
    return demands;
  }
}

/**
 * The demands that a resource meets whatever its values, as a block does that is there at most once and holds nothing
 * with a limit. Most `dynamic` blocks of a large module are such, and need not be expanded.
 */
export function metAsWritten(names: readonly WrittenName[], ofResource: Demands): ReadonlySet<Demands> {
  const met = new Set<Demands>();
  /** Notes each that is met in a block, and tells whether all are. */
  const noteIn = (written: readonly WrittenName[], outer: Demands): boolean => {
    let areAllMet = true;
    for (const [name, namesakes] of groupBy(written, (one) => one.name)) {
      const demands = outer.on(name);
      if (!demands) continue;
      const { isLimited, isBlock, most, rivals } = demands;
      const count = namesakes.reduce((sum, { mostBlocks = Infinity }) => sum + mostBlocks, 0);
      // Only its value tells what is in a block that is written as an argument.
      const isPlain = namesakes.every(({ mostBlocks }) => mostBlocks !== undefined);
      const inner = namesakes.flatMap((one) => one.inner);
      const isMetInside = !isBlock || (isPlain && noteIn(inner, demands));
      if (isMetInside && !isLimited && rivals.length === 0 && count <= most) met.add(demands);
      else areAllMet = false;
    }
    return areAllMet;
  };
  noteIn(names, ofResource);
  return met;
}
