import {
  groupBy,
  type Content,
  type Files,
  type ModuleAnswer,
  type ModuleNeed,
  type Needs,
  type Snapshot,
} from '../../../lib/engine.js';
import { readEntry, readListedFile } from './disk.js';
import { installedModule } from './installed-modules.js';
import type { ModuleFetcher } from './module-fetcher.js';
import type { Revisions } from './revisions.js';

/** Files from the disk, read when the engine asks, and from git, read in batches. */
export class LocalFiles implements Files {
  readonly snapshot: Snapshot;
  readonly #fetched = new Map<string, Content>();
  readonly #modules = new Map<string, ModuleAnswer>();
  readonly #asked: ModuleNeed[] = [];

  constructor(
    private readonly top: string,
    private readonly revisions: Revisions,
    /** Only with `--fetch-modules`. */
    private readonly fetcher?: ModuleFetcher,
  ) {
    const { head, base, stored } = revisions;
    const get: Snapshot['contents']['get'] = (id, kind) => {
      if (stored?.has(id) || fetcher?.has(id)) return this.#fetched.get(id);
      return kind === 'file' ? readListedFile(id) : readEntry(id);
    };
    const findInstalled = (need: ModuleNeed) => {
      const answer = installedModule(top, need);
      this.#modules.set(need.key, answer);
      return answer;
    };
    // Downloads take their time, and which side of a change an installed copy is for shows only in all needs together.
    const findModule = fetcher || base ? undefined : findInstalled;
    this.snapshot = { head, base, contents: { get }, modules: this.#modules, findModule };
  }

  async fetch({ contents, modules }: Needs): Promise<void> {
    this.#asked.push(...modules);
    await Promise.all(modules.map(async (need) => this.#modules.set(need.key, await this.#module(need))));
    const byReader = groupBy(contents, (id) => (this.fetcher?.has(id) ? this.fetcher : this.revisions.stored));
    for (const [reader, ids] of byReader) {
      for (const [id, content] of (await reader?.read(ids)) ?? []) this.#fetched.set(id, content);
    }
  }

  /** What is downloaded goes before an installed copy, which may be stale and stands for one side of a change only. */
  async #module(need: ModuleNeed): Promise<ModuleAnswer> {
    const { submodule } = need;
    const read = await (submodule
      ? this.revisions.stored?.submodules.list(submodule.path, submodule.commit)
      : this.fetcher?.fetch(need));
    if (read && (submodule !== undefined || 'tree' in read)) return read;
    const installed = installedModule(this.top, need, this.#asked);
    return 'tree' in installed ? installed : (read ?? installed);
  }
}
