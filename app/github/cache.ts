import { LRUCache } from 'lru-cache';
import type { Content, Mode } from '../../lib/engine.js';

/** What an entry takes beside the characters of its key and value: their headers, and its places in the LRU's lists. */
const ENTRY_BYTES = 250;
/** The objects around an array of bytes. */
const ARRAY_BYTES = 250;
/** One such character makes V8 keep the whole text in two bytes for each. */
const WIDE_CHARACTER = /[\u0100-\uffff]/;
/** How long a new release of a public module may go unnoticed. */
const RELEASES = { max: 10_000, ttl: 15 * 60 * 1000 };

export interface CacheById<T> {
  get(id: string): T | undefined;
  set(id: string, value: T): void;
}

/** One installation's part: nothing put there is served to another. */
export interface InstallationCache {
  readonly blobs: CacheById<Content>;
  /** For `TreeReader`. */
  readonly trees: CacheById<string>;
  /** For `readMergeBase`. */
  readonly mergeBases: CacheById<string>;
  /** The commits of public modules' releases. */
  readonly releases: CacheById<string>;
  /** Each repository's mode as last read, for when its configuration cannot be. */
  readonly modes: CacheById<Mode>;
}

/** Only releases expire: git objects never change, and a mode is only a last resort. */
export interface ObjectCache {
  of(installationId: number): InstallationCache;
  /** The share of its room that is taken, from 0 to 1. */
  fullness(): number;
}

function bytesOf(content: Content): number {
  if (content instanceof Uint8Array) return ARRAY_BYTES + content.length;
  const text = typeof content === 'string' ? content : content.unreadable;
  return text.length * (WIDE_CHARACTER.test(text) ? 2 : 1);
}

/** `maxBytes` bounds the memory of its entries, over all installations. */
export function createObjectCache(maxBytes: number): ObjectCache {
  const values = new LRUCache<string, Content>({
    maxSize: Math.max(1, Math.floor(maxBytes)),
    sizeCalculation: (value, key) => ENTRY_BYTES + bytesOf(key) + bytesOf(value),
  });
  const releases = new LRUCache<string, Content>(RELEASES);
  const part = <T extends Content>(prefix: string, store = values): CacheById<T> => ({
    get: (id) => store.get(`${prefix}/${id}`) as T | undefined,
    set: (id, value) => store.set(`${prefix}/${id}`, value),
  });
  return {
    of: (id) => ({
      blobs: part(`${id}/blob`),
      trees: part(`${id}/tree`),
      mergeBases: part(`${id}/base`),
      releases: part(`${id}`, releases),
      modes: part(`${id}/mode`),
    }),
    fullness: () => values.calculatedSize / values.maxSize,
  };
}
