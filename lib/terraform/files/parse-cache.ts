import { LRUCache } from 'lru-cache';
import { Recent } from '../../recent.js';
import type { Outline, ParsedFile } from './outline.js';
import type { Skim } from './skim.js';

/** A syntax tree takes some twenty times its text, so only those of the roots at hand are kept. */
const MAX_PARSED_CHARACTERS = 1_000_000;
const MAX_OUTLINES = 30_000;

/** What was read from files before, by content and path. Share one between checks of the same repository. */
export class ParseCache {
  readonly outlines = new Recent<Outline>(MAX_OUTLINES);

  /** By content alone. False for a file that has to be parsed. */
  readonly skims = new Recent<Skim | false>(MAX_OUTLINES);

  /** The same for the names in var files. */
  readonly names = new Recent<readonly string[] | false>(MAX_OUTLINES);

  readonly files = new LRUCache<string, ParsedFile>({
    maxSize: MAX_PARSED_CHARACTERS,
    sizeCalculation: ({ source }) => Math.min(source.text.length + 1, MAX_PARSED_CHARACTERS / 2),
  });
}
