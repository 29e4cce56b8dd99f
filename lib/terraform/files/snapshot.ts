/** Entries with the same `id` hold the same content. Between base and head, another `id` means a changed file. */
export interface TreeEntry {
  readonly id: string;
  /** A symlink's content is its target. A submodule has none, and its `id` is its commit. */
  readonly kind: 'file' | 'symlink' | 'submodule';
  /** In bytes, where it is known without reading: a file past the limit is then never asked for. */
  readonly size?: number | undefined;
}

/** Every file of one revision, by its path from the top, with `/`. Folders are implied. */
export type Tree = ReadonlyMap<string, TreeEntry>;

/** A file as it was saved, its text, or the reason why it can never be read. */
export type Content = Uint8Array | string | { readonly unreadable: string };

/** A module on a git host. Without a host, it is on the bot's own. */
export interface GitLocation {
  readonly host: string | undefined;
  readonly owner: string;
  readonly repository: string;
  readonly ref: string | undefined;
  /** The part after `//`, or `.`. */
  readonly folder: string;
}

/** A call of a module that is neither in the repository nor covered by an adapter. */
export interface ModuleNeed {
  /** The answer goes into `Snapshot.modules` under this key. */
  readonly key: string;
  /** `source` and `version` as written. */
  readonly source: string;
  readonly version: string | undefined;
  /** From a git source, or from a registry address that the config maps; then `version` picks the tag. */
  readonly git: GitLocation | undefined;
  /** The root's folder and the call's path in it (`aks.pools`), which `terraform init` files its copy under. */
  readonly root: string;
  readonly callPath: string;
  /** The base calls a module of the same repository or registry address, at whatever version. */
  readonly isUsedByBase: boolean;
  /** A public registry's module that shows no sign of leading to a pool. It is not worth a download. */
  readonly seemsUnrelated?: boolean | undefined;
  /** Only the base makes the call with this source and version. */
  readonly isOnlyOfBase?: boolean | undefined;
  /** It is no call but a git submodule, whose URL is the source. The answer is its tree at this commit. */
  readonly submodule?: { readonly path: string; readonly commit: string } | undefined;
}

/** The module's whole package and its folder there, or what completes "it was not read because …". */
export type ModuleAnswer = { readonly tree: Tree; readonly folder: string } | { readonly unavailable: string };

/** What is known of the files so far. With Maps it is plain data, and can go to a worker thread. */
export interface Snapshot {
  readonly head: Tree;
  /** The merge base, when a change is judged. */
  readonly base?: Tree | undefined;
  /** By entry id. What it lacks comes back as a need. */
  readonly contents: { get(id: string, kind?: TreeEntry['kind']): Content | undefined };
  readonly modules: ReadonlyMap<string, ModuleAnswer>;
  /** For a source that can answer at once what `modules` lacks, which spares a round. */
  readonly findModule?: ((need: ModuleNeed) => ModuleAnswer) | undefined;
}

/** What the snapshot must gain before there can be a report. */
export interface Needs {
  /** The ids of tree entries, of the head, the base or a module's tree. */
  readonly contents: readonly string[];
  readonly modules: readonly ModuleNeed[];
}

/** A snapshot that can be filled. */
export interface Files {
  readonly snapshot: Snapshot;
  /** Adds an answer to every need to the snapshot. A fetch that fails must reject: that is no unknown. */
  fetch(needs: Needs): Promise<void>;
}
