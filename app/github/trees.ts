import type { Tree, TreeEntry } from '../../lib/engine.js';
import type { CacheById } from './cache.js';
import { listCommit, fetchFolder, FILE_MODES, queryFolders, type Folder, type FolderEntry } from './folders.js';
import { chunksOf, inParts } from './query-policy.js';
import { fullName, type GithubRepository } from './repository.js';

/** Files and folders together. A few git objects can name each other into billions of paths. */
const MAX_ENTRIES = 600_000;
/** Requests for one job. */
const MAX_LISTINGS = 1000;
const FOLDERS_PER_QUERY = 200;
/** Up to this many entries, to list a whole commit is no slower than to ask for the folders that changed. */
const SMALL_REPOSITORY = 5000;

/** In the cache, beside the folders and commits of a repository that is not small. */
const IS_LARGE = 'large';

const KINDS = new Map<number, TreeEntry['kind']>([
  [FILE_MODES.symlink, 'symlink'],
  [FILE_MODES.submodule, 'submodule'],
]);

/** Lists every file of commits, for one job. Folders are cached by their ids, so a commit costs only those it changed. */
export class TreeReader {
  /** Entries by the id of their folder, or of the commit that it is the top of. Unlike the cache, it drops none. */
  readonly #folders = new Map<string, readonly FolderEntry[]>();
  readonly #reading = new Map<string, Promise<Tree>>();
  #listings = 0;

  constructor(private readonly cache: CacheById<string>) {}

  read(repository: GithubRepository, sha: string): Promise<Tree> {
    const key = keyOf(repository, sha);
    const reading =
      this.#reading.get(key) ?? this.#load(repository, [sha], []).then(() => this.#filesOf(repository, sha));
    this.#reading.set(key, reading);
    return reading;
  }

  /** `changedPaths` only save requests: what changed is still told by the ids. */
  async readChange(
    repository: GithubRepository,
    { head, base }: { readonly head: string; readonly base: string },
    changedPaths: readonly string[],
  ): Promise<{ head: Tree; base: Tree }> {
    await this.#load(repository, [base, head], changedPaths);
    return { head: this.#filesOf(repository, head), base: this.#filesOf(repository, base) };
  }

  async #load(
    repository: GithubRepository,
    commits: readonly string[],
    changedPaths: readonly string[],
  ): Promise<void> {
    const isMissing = (id: string) => !this.#entriesOf(repository, id);
    for (const sha of commits) {
      if (isMissing(sha) && !this.cache.get(keyOf(repository, IS_LARGE))) await this.#listWhole(repository, sha);
    }

    const paths = [...new Set(['', ...changedPaths.flatMap(foldersAbove)])];
    await this.#query(
      repository,
      commits.filter(isMissing).flatMap((sha) => paths.map((path) => `${sha}:${path}`)),
    );

    const seen = new Set<string>();
    for (let level = [...new Set(commits)]; level.length > 0;) {
      // What is known is walked first, so that missing folders of every depth share a query.
      const missing: string[] = [];
      for (const id of level) {
        const entries = this.#entriesOf(repository, id);
        if (!entries) missing.push(id);
        for (const [, mode, inner] of entries ?? []) {
          if (mode !== FILE_MODES.folder || seen.has(inner)) continue;
          seen.add(inner);
          level.push(inner);
        }
      }
      await this.#query(repository, missing);
      for (const id of missing.filter(isMissing)) {
        this.#count(repository);
        this.#keep(repository, { ...(await fetchFolder(repository, id)), id });
      }
      level = missing;
    }
  }

  async #listWhole(repository: GithubRepository, sha: string): Promise<void> {
    this.#count(repository);
    const { top, below } = await listCommit(repository, sha);
    const folders = top ? [{ ...top, id: sha }, ...below] : below;
    for (const folder of folders) this.#keep(repository, folder);
    const size = folders.reduce((sum, { entries }) => sum + entries.length, 0);
    if (!top || size > SMALL_REPOSITORY) this.cache.set(keyOf(repository, IS_LARGE), 'yes');
  }

  async #query(repository: GithubRepository, expressions: readonly string[]): Promise<void> {
    const ask = (batch: readonly string[]) =>
      inParts(batch, async (part, policy) => {
        this.#count(repository);
        const folders = await queryFolders(repository, part, policy);
        for (const [index, expression] of part.entries()) {
          const folder = folders[index];
          if (folder) this.#keep(repository, { ...folder, id: /^(\w+):$/.exec(expression)?.[1] ?? folder.id });
        }
      });
    await Promise.all(chunksOf(expressions, FOLDERS_PER_QUERY).map(ask));
  }

  #count(repository: GithubRepository): void {
    if (++this.#listings > MAX_LISTINGS)
      throw new Error(`Listing the files of ${fullName(repository)} takes more than ${MAX_LISTINGS} requests.`);
  }

  #keep(repository: GithubRepository, { id, entries }: Folder): void {
    this.#folders.set(keyOf(repository, id), entries);
    // As text, which takes a third of the memory.
    this.cache.set(keyOf(repository, id), JSON.stringify(entries));
  }

  #entriesOf(repository: GithubRepository, id: string): readonly FolderEntry[] | undefined {
    const key = keyOf(repository, id);
    const cached = this.#folders.has(key) ? undefined : this.cache.get(key);
    if (cached) this.#folders.set(key, JSON.parse(cached) as FolderEntry[]);
    return this.#folders.get(key);
  }

  #filesOf(repository: GithubRepository, sha: string): Tree {
    const files: [string, TreeEntry][] = [];
    const folders = [{ prefix: '', id: sha }];
    for (const { prefix, id: folderId } of folders) {
      for (const [name, mode, id, size] of this.#entriesOf(repository, folderId) ?? []) {
        if (mode === FILE_MODES.folder) folders.push({ prefix: `${prefix}${name}/`, id });
        else files.push([prefix + name, { id, kind: KINDS.get(mode) ?? 'file', size }]);
      }
      if (files.length + folders.length > MAX_ENTRIES)
        throw new Error(`${fullName(repository)} has more than ${MAX_ENTRIES} files and folders.`);
    }
    // A verdict must not depend on how the folders were listed.
    return new Map(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

const keyOf = (repository: GithubRepository, id: string): string => `${fullName(repository)}/${id}`;

const foldersAbove = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
