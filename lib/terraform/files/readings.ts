import { parseFile } from '../../hcl/parse.js';
import { Source } from '../../hcl/source.js';
import { HclSyntaxError, MAX_EXPRESSIONS, NestingError, SizeError } from '../../hcl/syntax-error.js';
import { outlineOf, outlineOfFailure, type Outline, type ParsedFile, type Unreadable } from './outline.js';
import type { ParseCache } from './parse-cache.js';
import { kindOf } from './relevance.js';
import { namesPerhapsSet, skimOf, type Skim } from './skim.js';
import type { TreeEntry } from './snapshot.js';
import { MISSING, NOT_FETCHED } from './store.js';

/** A file where it really is: past any symlink, and in whichever submodule. */
export interface HeldFile {
  readonly path: string;
  readonly entry: TreeEntry;
  readonly isRemote: boolean;
}

interface Holder {
  locate(path: string): HeldFile | undefined;
  source(path: string): Source | Unreadable;
}

/** The skims, outlines and syntax trees of one revision's files. Each is made only where the cache lacks it. */
export class Readings {
  readonly #outlines = new Map<string, Outline>();

  constructor(
    private readonly files: Holder,
    private readonly cache: ParseCache,
  ) {}

  parse(path: string): ParsedFile | Unreadable {
    const key = this.#keyOf(path);
    const kept = this.cache.files.get(key);
    if (kept) return kept;
    const parsed = this.#parse(path);
    if ('body' in parsed) this.cache.files.set(key, parsed);
    return parsed;
  }

  /** `atHand` spares reading the file again. */
  outline(path: string, atHand?: Source): Outline {
    let outline = this.#outlines.get(path);
    if (!outline) this.#outlines.set(path, (outline = this.#readOutline(path, atHand)));
    return outline;
  }

  skim(path: string): Skim {
    return this.#skimmed(path, this.cache.skims, skimOf, (outline) => outline);
  }

  namesPerhapsSetIn(path: string): readonly string[] {
    return this.#skimmed(path, this.cache.names, namesPerhapsSet, namesSetBy);
  }

  dropTree(path: string): void {
    this.cache.files.delete(this.#keyOf(path));
  }

  /** What a file's lines show, or else its outline. */
  #skimmed<T extends object>(
    path: string,
    kept: Map<string, T | false>,
    ofLines: (source: Source) => T | undefined,
    ofOutline: (outline: Outline) => T,
  ): T {
    const file = path.endsWith('.json') ? undefined : this.files.locate(path);
    if (!file) return ofOutline(this.outline(path));
    const known = kept.get(file.entry.id);
    if (known !== undefined) return known || ofOutline(this.outline(path));
    const source = this.files.source(path);
    if (!(source instanceof Source)) return ofOutline(this.outline(path));
    const shown = ofLines(source);
    kept.set(file.entry.id, shown ?? false);
    return shown ?? ofOutline(this.outline(path, source));
  }

  #parse(path: string, atHand?: Source): ParsedFile | Unreadable {
    // A file that failed once is not parsed again for each environment that has it.
    const failure = this.#outlines.get(path)?.failure;
    if (failure) return failure;
    const source = atHand ?? this.files.source(path);
    return source instanceof Source ? tryToParse(source) : source;
  }

  /** The tree is not kept: most are wanted for their outline alone, and should die young. */
  #readOutline(path: string, atHand: Source | undefined): Outline {
    const key = this.#keyOf(path);
    const cached = this.cache.outlines.get(key);
    if (cached) return cached;
    const parsed = this.cache.files.get(key) ?? this.#parse(path, atHand);
    if (parsed === NOT_FETCHED || parsed === MISSING) return outlineOfFailure(parsed, undefined);
    const source = 'body' in parsed || kindOf(path) !== 'variables' ? undefined : this.files.source(path);
    const outline =
      'body' in parsed ? outlineOf(parsed) : outlineOfFailure(parsed, source instanceof Source ? source : undefined);
    this.cache.outlines.set(key, outline);
    return outline;
  }

  #keyOf(path: string): string {
    const file = this.files.locate(path);
    return file ? `${file.entry.id}${file.isRemote ? '@' : ':'}${file.path}` : '';
  }
}

const namesSetBy = ({ assignments }: Outline): readonly string[] => assignments.map(({ name }) => name);

function tryToParse(source: Source): ParsedFile | Unreadable {
  try {
    return { source, ...parseFile(source) };
  } catch (error) {
    if (error instanceof SizeError)
      return { unreadable: `it holds more than ${MAX_EXPRESSIONS} expressions`, isPastLimit: true };
    if (error instanceof NestingError) return { unreadable: 'its expressions nest too deeply', isPastLimit: true };
    if (!(error instanceof HclSyntaxError)) throw error;
    const { line } = source.position(error.span.start);
    return { unreadable: `it could not be parsed at line ${line}`, rejectedAtLine: line };
  }
}
