import { decodeText } from '../../hcl/decode.js';
import { LIMITS } from '../limits.js';
import type { Unreadable } from './outline.js';
import type { ParseCache } from './parse-cache.js';
import type { ModuleNeed, Needs, Snapshot, TreeEntry } from './snapshot.js';

export const TOO_LARGE: Unreadable = {
  unreadable: `it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`,
  isPastLimit: true,
};

export const MISSING: Unreadable = { unreadable: 'it is not a file of the repository' };

/** Stands in for content during a round that ends in needs, and so never reaches a report or a cache. */
export const NOT_FETCHED: Unreadable = { unreadable: 'it has not been fetched yet' };

export const isTooLarge = ({ size }: TreeEntry): boolean => size !== undefined && size > LIMITS.fileBytes;

/** A check without a base reads every file again after its skim, to parse it and often to search it. */
const KEPT_CHARACTERS = 4_000_000;

/** One round's view of the snapshot. It notes whatever is asked for and missing. */
export class Store {
  readonly #missingContents = new Set<string>();
  readonly #missingModules = new Map<string, ModuleNeed>();
  readonly #texts = new Map<TreeEntry, string>();
  #room = KEPT_CHARACTERS;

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

  text(entry: TreeEntry): string | Unreadable {
    const kept = this.#texts.get(entry);
    if (kept !== undefined) return kept;
    const content = this.content(entry);
    if (typeof content !== 'string' && !(content instanceof Uint8Array)) return content;
    const decoded = decodeText(content);
    if (!('text' in decoded)) return decoded;
    if (!this.snapshot.base && decoded.text.length < this.#room) {
      this.#room -= decoded.text.length;
      this.#texts.set(entry, decoded.text);
    }
    return decoded.text;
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
