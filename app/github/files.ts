import {
  LIMITS,
  type Content,
  type Files,
  type ModuleAnswer,
  type ModuleNeed,
  type Needs,
  type Tree,
  type TreeEntry,
} from '../../lib/engine.js';
import { fetchBlobs } from './blobs.js';
import type { CacheById } from './cache.js';
import { GitHubError } from './errors.js';
import { isPublished, type ModuleLocator } from './modules.js';
import type { GithubRepository } from './repository.js';
import type { TreeReader } from './trees.js';

/** For one job, which holds them all in memory and copies them to a worker thread. */
const MAX_CONTENT_BYTES = 128 * 1024 * 1024;

interface Readers {
  readonly trees: TreeReader;
  readonly blobs: CacheById<Content>;
  readonly modules: ModuleLocator;
}

/** Rethrows all but GitHub's own refusals and faults, such as an abort or a long rate limit. */
function refusalIn(error: unknown): string {
  if (!(error instanceof GitHubError)) throw error;
  return `GitHub did not serve its repository (${error.status ?? 'no answer'}). Run the check again`;
}

/** A change's files, filled from the API. Its snapshot holds only what this check has asked for. */
export class ApiFiles implements Files {
  readonly snapshot;
  /** Each tree that an id may be in, and the repository to ask for it. */
  readonly #sources: Map<Tree, GithubRepository>;
  /** Those of the public registry's modules. Their owners can withdraw them, which must fail nobody's check. */
  readonly #published = new Set<GithubRepository>();
  #bytes = 0;

  constructor(
    repository: GithubRepository,
    { head, base }: { readonly head: Tree; readonly base?: Tree },
    private readonly readers: Readers,
  ) {
    this.snapshot = { head, base, contents: new Map<string, Content>(), modules: new Map<string, ModuleAnswer>() };
    this.#sources = new Map([head, base ?? head].map((tree) => [tree, repository]));
  }

  async fetch({ contents, modules }: Needs): Promise<void> {
    await Promise.all([this.#fetchContents(contents), ...modules.map((need) => this.#fetchModule(need))]);
  }

  async #fetchContents(ids: readonly string[]): Promise<void> {
    const { contents } = this.snapshot;
    const wanted = new Set(ids.filter((id) => !contents.has(id)));
    const byRepository = new Map<GithubRepository, TreeEntry[]>();
    for (const [tree, repository] of this.#sources) {
      if (wanted.size === 0) break;
      const entries = byRepository.get(repository) ?? [];
      byRepository.set(repository, entries);
      for (const entry of tree.values()) {
        if (!wanted.delete(entry.id)) continue;
        if (entry.kind === 'submodule') contents.set(entry.id, { unreadable: 'it is a submodule' });
        else entries.push(entry);
      }
    }
    if (wanted.size > 0) throw new Error('The check asked for a file that is in none of its trees.');

    for (const { size = 0 } of [...byRepository.values()].flat()) this.#bytes += size > LIMITS.fileBytes ? 0 : size;
    if (this.#bytes > MAX_CONTENT_BYTES) {
      throw new Error(`The Terraform files take more than ${MAX_CONTENT_BYTES / 1024 / 1024} MB.`);
    }
    await Promise.all(
      [...byRepository].map(async ([repository, entries]) => {
        try {
          for (const [id, content] of await fetchBlobs(repository, entries, this.readers.blobs))
            contents.set(id, content);
        } catch (error) {
          if (!this.#published.has(repository)) throw error;
          for (const { id } of entries) contents.set(id, { unreadable: refusalIn(error) });
        }
      }),
    );
  }

  async #fetchModule(need: ModuleNeed): Promise<void> {
    const answer = await this.#readModule(need).catch((error: unknown) => {
      if (!isPublished(need)) throw error;
      return { unavailable: refusalIn(error) };
    });
    this.snapshot.modules.set(need.key, answer);
  }

  async #readModule(need: ModuleNeed): Promise<ModuleAnswer> {
    const located = await this.readers.modules.locate(need);
    if ('unavailable' in located) return located;
    const tree = await this.readers.trees.read(located.repository, located.sha);
    this.#sources.set(tree, located.repository);
    if (isPublished(need)) this.#published.add(located.repository);
    return { tree, folder: located.folder };
  }
}
