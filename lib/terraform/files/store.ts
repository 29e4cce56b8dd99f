import { LIMITS } from '../limits.js';
import type { Unreadable } from './outline.js';
import type { ParseCache } from './parse-cache.js';
import type { ModuleNeed, Needs, Snapshot, TreeEntry } from './snapshot.js';

export const TOO_LARGE: Unreadable = {
  unreadable: `it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`,
  isPastLimit: true,
};

/** Stands in for content during a round that ends in needs, and so never reaches a report or a cache. */
export const NOT_FETCHED: Unreadable = { unreadable: 'it has not been fetched yet' };

export const isTooLarge = ({ size }: TreeEntry): boolean => size !== undefined && size > LIMITS.fileBytes;

/** One round's view of the snapshot. It notes whatever is asked for and missing. */
export class Store {
  readonly #missingContents = new Set<string>();
  readonly #missingModules = new Map<string, ModuleNeed>();

  constructor(
    readonly snapshot: Snapshot,
    readonly cache: ParseCache,
  ) {}

  content(entry: TreeEntry): Uint8Array | string | Unreadable {
    if (isTooLarge(entry)) return TOO_LARGE;
    const content = this.snapshot.contents.get(entry.id, entry.kind);
    if (content === undefined) this.#missingContents.add(entry.id);
    if (typeof content !== 'string' && !(content instanceof Uint8Array)) return content ?? NOT_FETCHED;
    return content.length > LIMITS.fileBytes ? TOO_LARGE : content;
  }

  needModule(need: ModuleNeed): void {
    const earlier = this.#missingModules.get(need.key);
    if (!earlier || (earlier.isOnlyOfBase && !need.isOnlyOfBase)) this.#missingModules.set(need.key, need);
  }

  get needsModules(): boolean {
    return this.#missingModules.size > 0;
  }

  get needs(): Needs | undefined {
    if (this.#missingContents.size + this.#missingModules.size === 0) return undefined;
    return { contents: [...this.#missingContents], modules: [...this.#missingModules.values()] };
  }
}
