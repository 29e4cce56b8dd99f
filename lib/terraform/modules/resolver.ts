import { code } from '../../prose.js';
import type { CallOutline } from '../files/outline.js';
import { follow, foldersUp } from '../files/paths.js';
import { Revision } from '../files/revision.js';
import type { GitLocation, Tree } from '../files/snapshot.js';
import { packageOf, parseSource, type ModuleSource } from './source.js';

/** The folder of a module, in the repository or in a remote package. */
export interface ModuleFolder {
  readonly revision: Revision;
  readonly folder: string;
}

export type Resolution =
  | ({ readonly kind: 'folder' } & ModuleFolder)
  | { readonly kind: 'adapted'; readonly source: ModuleSource }
  /** The reason completes "it was not read because …". */
  | { readonly kind: 'unread'; readonly reason: string };

export interface ResolverSettings {
  /** A platform stands in for the module, so that it need not be read. */
  readonly isAdapted: (source: ModuleSource) => boolean;
  readonly mappings: readonly { readonly source: string; readonly repository: string; readonly folder: string }[];
  /** Whether the base calls this package, as `packageOf` names it. */
  readonly isUsedByBase: (name: string) => boolean;
}

const unread = (reason: string): Resolution => ({ kind: 'unread', reason });

/** Finds the modules that one root calls. What the snapshot lacks becomes a need. */
export class ModuleResolver {
  readonly #packages = new Map<Tree, Revision>();

  constructor(
    private readonly root: string,
    private readonly settings: ResolverSettings,
  ) {}

  resolve(caller: ModuleFolder, call: Pick<CallOutline, 'source' | 'version'>, callPath: string): Resolution {
    if (call.source === undefined) return unread('its source is computed');
    const source = parseSource(call.source);
    if (source.kind === 'local') return moduleAt(caller.revision, follow(caller.folder, source.path));
    if (this.settings.isAdapted(source)) return { kind: 'adapted', source };

    const { store } = caller.revision;
    const version = call.version ?? (source.kind === 'registry' ? source.version : undefined);
    const git = this.#gitLocation(source);
    const key = JSON.stringify([this.root, call.source, version, git?.owner, git?.repository, git?.folder]);
    const answer = store.snapshot.modules.get(key);
    if (!answer) {
      // A remote module's own calls are as trusted as the version of it that makes them, which a change can pick.
      const isUsedByBase = this.settings.isUsedByBase(packageOf(source) ?? call.source);
      store.needModule({ key, source: call.source, version, git, root: this.root, callPath, isUsedByBase });
      return unread('it has not been fetched yet');
    }
    if ('unavailable' in answer) return unread(answer.unavailable);

    const revision = this.#packages.get(answer.tree) ?? new Revision(answer.tree, store, true);
    this.#packages.set(answer.tree, revision);
    return moduleAt(revision, follow('.', answer.folder));
  }

  #gitLocation(source: ModuleSource): GitLocation | undefined {
    if (source.kind === 'git') return source;
    if (source.kind !== 'registry') return undefined;
    const mapping = this.settings.mappings.find((entry) => packageOf(parseSource(entry.source)) === source.address);
    const [owner, repository] = mapping?.repository.split('/') ?? [];
    const folder = mapping && follow(mapping.folder, source.folder);
    return owner && repository && folder ? { host: undefined, owner, repository, ref: undefined, folder } : undefined;
  }
}

export function moduleAt(revision: Revision, path: string | undefined): Resolution {
  const folder = path === undefined ? undefined : revision.resolve(path);
  if (folder === undefined) return unread('its folder is outside the repository');
  if (revision.filesIn(folder, 'configuration').length > 0) return { kind: 'folder', revision, folder };
  const isInSubmodule = [...foldersUp(folder)].some((above) => revision.tree.get(above)?.kind === 'submodule');
  return unread(isInSubmodule ? 'it lies in a git submodule' : `there is no Terraform in ${code(folder)}`);
}
