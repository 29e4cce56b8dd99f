import { decodeText } from '../../hcl/decode.js';
import { parseFile } from '../../hcl/parse.js';
import { Source } from '../../hcl/source.js';
import { HclSyntaxError, MAX_EXPRESSIONS, NestingError, SizeError } from '../../hcl/syntax-error.js';
import { once, onceForEach } from '../../lazy.js';
import { code } from '../../prose.js';
import { foldersOf, type Folders } from './folders.js';
import { outlineOf, outlineOfFailure, type Outline, type ParsedFile, type Unreadable } from './outline.js';
import { folderOf, foldersUp, follow, inFolder, isUnder } from './paths.js';
import { isSkipped, kindOf, type FileKind } from './relevance.js';
import { skimOf, type Skim } from './skim.js';
import type { Tree, TreeEntry } from './snapshot.js';
import { NOT_FETCHED, type Store } from './store.js';
import { submoduleFiles } from './submodules.js';

const MAX_LINKS = 16;
const MISSING: Unreadable = { unreadable: 'it is not a file of the repository' };

/** A file where it really is: past any symlink, and in whichever submodule. */
interface HeldFile {
  readonly path: string;
  readonly entry: TreeEntry;
  readonly isRemote: boolean;
}

/** The files of one commit or working tree, or of a remote module's package. Reads follow symlinks inside it. */
export class Revision {
  readonly folders: Folders;
  readonly #links: string[] = [];
  readonly #submodules = new Map<string, () => Revision | Unreadable>();
  readonly #unreadSubmodules: string[] = [];
  readonly #outlines = new Map<string, Outline>();
  readonly #skimsIn = onceForEach((folder: string) =>
    this.filesIn(folder, 'configuration').map((path) => this.skim(path)),
  );
  readonly #mentions = new Map<string, boolean>();
  readonly #sortedPaths = once(() => [...this.tree.keys()].sort());
  readonly #filesUnder = onceForEach((folder: string) =>
    this.#sortedPaths().filter((path) => isUnder(path, folder) && this.tree.get(path)?.kind !== 'submodule'),
  );

  constructor(
    readonly tree: Tree,
    readonly store: Store,
    readonly isRemote = false,
  ) {
    this.folders = foldersOf(tree);
    tree.forEach((entry, path) => {
      if (entry.kind === 'symlink') this.#links.push(path);
      if (entry.kind === 'submodule')
        this.#submodules.set(
          path,
          once(() => this.#readSubmodule(path, entry)),
        );
    });
  }

  filesIn(folder: string, kind: FileKind): string[] {
    const paths: string[] = [];
    for (const file of this.folders.get(folder) ?? []) if (file.kind === kind) paths.push(file.path);
    return paths;
  }

  /** Every file at any depth under a folder. */
  filesUnder(folder: string): readonly string[] {
    return this.#filesUnder(folder);
  }

  /** The path without symlinks, or nothing when one leads out of the repository or in a circle. */
  resolve(path: string, linksLeft = MAX_LINKS): string | undefined {
    // No tree lists a file under a link.
    if (this.#links.length === 0 || this.tree.get(path)?.kind === 'file') return path;
    const names = path.split('/');
    let walked = '.';
    for (const [index, name] of names.entries()) {
      const entry = this.tree.get(inFolder(walked, name));
      if (entry?.kind === 'symlink') {
        const link = this.#text(entry);
        const target = typeof link === 'string' && follow(walked, [link, ...names.slice(index + 1)].join('/'));
        return target && linksLeft > 0 ? this.resolve(target, linksLeft - 1) : undefined;
      }
      walked = inFolder(walked, name);
    }
    return walked;
  }

  /** Each symlink with the path that it names, which may lead through further ones. */
  links(): { path: string; target: string }[] {
    return this.#links.flatMap((path) => {
      const entry = isSkipped(path) ? undefined : this.tree.get(path);
      const text = entry && this.#text(entry);
      const target = typeof text === 'string' ? follow(folderOf(path), text) : undefined;
      return target === undefined ? [] : [{ path, target }];
    });
  }

  isSubmodule(path: string): boolean {
    return this.#submodules.has(path);
  }

  /** The git submodule that a path without symlinks lies in. */
  submoduleOf(path: string): string | undefined {
    return this.#submodules.size === 0 ? undefined : [...foldersUp(path)].find((above) => this.isSubmodule(above));
  }

  /** Those that were asked for so far, and could not be had. */
  unreadSubmodules(): readonly string[] {
    return this.#unreadSubmodules;
  }

  /** The revision that holds a path without symlinks, and the path there: this one, or a submodule's. */
  holderOf(path: string): { revision: Revision; path: string } | Unreadable {
    const submodule = this.submoduleOf(path) ?? '';
    const revision = this.#submodules.get(submodule)?.();
    if (!revision) return { revision: this, path };
    if (!(revision instanceof Revision)) return revision;
    const inner = revision.resolve(path.slice(submodule.length + 1) || '.');
    return inner === undefined ? MISSING : revision.holderOf(inner);
  }

  hasFile(path: string): boolean {
    return this.#locate(path) !== undefined;
  }

  content(path: string): Uint8Array | string | Unreadable {
    const file = this.#locate(path);
    return file ? this.store.content(file.entry) : MISSING;
  }

  source(path: string): Source | Unreadable {
    const file = this.#locate(path);
    return file ? this.#sourceOf(file) : MISSING;
  }

  parse(path: string): ParsedFile | Unreadable {
    return this.#parse(path, this.#cacheKey(path), true);
  }

  /** `source` spares reading the file again. */
  outline(path: string, source?: Source): Outline {
    let outline = this.#outlines.get(path);
    if (!outline) this.#outlines.set(path, (outline = this.#readOutline(path, source)));
    return outline;
  }

  outlinesIn(folder: string): Outline[] {
    return this.filesIn(folder, 'configuration').map((path) => this.outline(path));
  }

  /** Of a configuration file. That of one which does not parse may show more than its outline. */
  skim(path: string): Skim {
    const file = path.endsWith('.json') ? undefined : this.#locate(path);
    if (!file) return this.outline(path);
    const { skims } = this.store.cache;
    const known = skims.get(file.entry.id);
    if (known !== undefined) return known || this.outline(path);
    const source = this.#sourceOf(file);
    if (!(source instanceof Source)) return this.outline(path);
    const skim = skimOf(source);
    skims.set(file.entry.id, skim ?? false);
    return skim ?? this.outline(path, source);
  }

  /** Whatever looks at all folders takes these, and not their outlines. */
  skimsIn(folder: string): readonly Skim[] {
    return this.#skimsIn(folder);
  }

  /** Whether any Terraform or Terragrunt file of a folder holds the text, be it in a comment. */
  mentions(folder: string, pattern: RegExp): boolean {
    const key = `${folder} ${String(pattern)}`;
    const holds = ({ path }: { path: string }) => {
      const source = this.source(path);
      return source instanceof Source && pattern.test(source.text);
    };
    const verdict = this.#mentions.get(key) ?? (this.folders.get(folder) ?? []).some(holds);
    this.#mentions.set(key, verdict);
    return verdict;
  }

  #parse(path: string, key: string, mustKeep: boolean, atHand?: Source): ParsedFile | Unreadable {
    const { cache } = this.store;
    // A file that failed once is not parsed again for each environment that has it.
    const cached = cache.files.get(key) ?? this.#outlines.get(path)?.failure;
    if (cached) return cached;
    const source = atHand ?? this.source(path);
    if (!(source instanceof Source)) return source;
    const parsed = tryToParse(source);
    if ('body' in parsed && (mustKeep || cache.hasSpareRoom)) cache.files.set(key, parsed);
    return parsed;
  }

  #readOutline(path: string, atHand: Source | undefined): Outline {
    const key = this.#cacheKey(path);
    const cached = this.store.cache.outlines.get(key);
    if (cached) return cached;
    const parsed = this.#parse(path, key, false, atHand);
    if (parsed === NOT_FETCHED || parsed === MISSING) return outlineOfFailure(parsed, undefined);
    const source = 'body' in parsed || kindOf(path) !== 'variables' ? undefined : this.source(path);
    const outline =
      'body' in parsed ? outlineOf(parsed) : outlineOfFailure(parsed, source instanceof Source ? source : undefined);
    this.store.cache.outlines.set(key, outline);
    return outline;
  }

  #readSubmodule(path: string, { id }: TreeEntry): Revision | Unreadable {
    if (this.isRemote) return { unreadable: 'it lies in a git submodule of another repository' };
    const answer = submoduleFiles(this.tree, path, id, this.store);
    if ('tree' in answer) return new Revision(answer.tree, this.store, true);
    this.#unreadSubmodules.push(path);
    return { unreadable: `it lies in the git submodule ${code(path)}, and ${answer.unavailable}` };
  }

  #locate(written: string): HeldFile | undefined {
    const own = this.tree.get(written);
    if (own?.kind === 'file') return { path: written, entry: own, isRemote: this.isRemote };
    const real = this.resolve(written);
    const held = real === undefined ? MISSING : this.holderOf(real);
    if ('unreadable' in held) return undefined;
    const { revision, path } = held;
    const entry = revision.tree.get(path);
    return entry?.kind === 'file' ? { path, entry, isRemote: revision.isRemote } : undefined;
  }

  #cacheKey(path: string): string {
    const file = this.#locate(path);
    return file ? `${file.entry.id}${file.isRemote ? '@' : ':'}${file.path}` : '';
  }

  #sourceOf({ path, entry, isRemote }: HeldFile): Source | Unreadable {
    const text = this.#text(entry);
    return typeof text === 'string' ? new Source(path, text, isRemote) : text;
  }

  #text(entry: TreeEntry): string | Unreadable {
    const content = this.store.content(entry);
    if (typeof content !== 'string' && !(content instanceof Uint8Array)) return content;
    const decoded = decodeText(content);
    return 'text' in decoded ? decoded.text : decoded;
  }
}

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
