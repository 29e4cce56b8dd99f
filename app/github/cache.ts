import { LRUCache } from 'lru-cache';
import type { Content, Mode } from '../../lib/engine.js';
import { Ring } from './ring.js';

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

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * `maxBytes` bounds the memory of the whole cache, over all installations. Text is kept as bytes, outside V8's heap.
 * In the heap it can take two bytes for each character, and lets garbage grow in proportion.
 */
export function createObjectCache(maxBytes: number): ObjectCache {
  const values = new Ring(maxBytes);
  const releases = new LRUCache<string, string>(RELEASES);
  const contents = (prefix: string): CacheById<Content> => ({
    get: (id) => values.get(`${prefix}/${id}`),
    set(id, value) {
      const bytes = typeof value === 'string' ? encoder.encode(value) : value;
      // Why a file is unreadable is not kept: that it is too large is known without a request.
      if (bytes instanceof Uint8Array) values.set(`${prefix}/${id}`, bytes);
    },
  });
  const texts = <T extends string>(prefix: string): CacheById<T> => ({
    ...contents(prefix),
    get(id) {
      const bytes = values.get(`${prefix}/${id}`);
      return bytes && (decoder.decode(bytes) as T);
    },
  });
  return {
    of: (id) => ({
      blobs: contents(`${id}/blob`),
      trees: texts(`${id}/tree`),
      mergeBases: texts(`${id}/base`),
      releases: {
        get: (name) => releases.get(`${id}/${name}`),
        set: (name, sha) => releases.set(`${id}/${name}`, sha),
      },
      modes: texts(`${id}/mode`),
    }),
    fullness: () => values.fullness,
  };
}
