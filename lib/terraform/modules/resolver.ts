import { follow } from '../files/paths.js';
import { Revision } from '../files/revision.js';
import type { GitLocation, ModuleNeed, Tree } from '../files/snapshot.js';
import { releaseNotedAfter } from '../files/syntax.js';
import type { Origin } from '../values/origin.js';
import { makesNoNodes, mayNamePools } from './pool-signs.js';
import { packageOf, parseSource, publishedAt, type ModuleSource } from './source.js';
import {
  INSTALLED_COPY,
  moduleAt,
  summaryOf,
  throughSubmodule,
  unread,
  type CallSummary,
  type ModuleFolder,
  type Resolution,
} from './summary.js';

export interface ResolverOptions {
  /** A platform stands in for the module, so that it need not be read. */
  readonly isAdapted: (source: ModuleSource) => boolean;
  /** The releases that the platform knows of it, in prose, when a call asks for another. Its source is read then. */
  readonly releasesMissed: (source: ModuleSource, version: string | undefined) => string | undefined;
  readonly mappings: readonly { readonly source: string; readonly repository: string; readonly folder: string }[];
  /** Whether the base calls this package, as `packageOf` names it. */
  readonly isUsedByBase: (name: string) => boolean;
}

interface RemoteCall extends Pick<CallSummary, 'version' | 'notedRelease'> {
  readonly source: string;
  readonly callPath: string;
  readonly mayLeadToPools: boolean;
  /** Another folder of the same package, in place of the one that the source names. */
  readonly part?: string | undefined;
}

const COMMIT = /^[\da-f]{7,64}$/i;

const showsPools = ({ name, source = '', mayShapePools }: CallSummary): boolean =>
  !makesNoNodes(source) && (mayShapePools || [name, source].some(mayNamePools));

/** A module for the `null` provider only works out values, such as the names and switches of the pools beside it. */
function mayLeadToPools(caller: ModuleFolder, call: CallSummary): boolean {
  if (call.parsed?.kind !== 'registry' || !call.parsed.address.endsWith('/null')) return showsPools(call);
  const { resourceTypes, calls } = summaryOf(caller);
  return resourceTypes.some(mayNamePools) || [...calls.values()].some(showsPools);
}

/** The source as a mapping sees it: at the release that is noted beside a commit, and in the folder that is called. */
function forMapping(source: ModuleSource, { notedRelease, part }: RemoteCall): ModuleSource {
  if (!('folder' in source)) return source;
  const folder = part === undefined ? source.folder : (follow('.', part) ?? part);
  const isNoted = source.kind === 'git' && notedRelease !== undefined && COMMIT.test(source.ref ?? '');
  return { ...source, folder, ...(isNoted && { ref: notedRelease }) };
}

/** Finds the modules that one root calls. What the snapshot lacks becomes a need. */
export class ModuleResolver {
  readonly #packages = new Map<Tree, Revision>();

  constructor(
    private readonly root: ModuleFolder,
    private readonly options: ResolverOptions,
  ) {}

  resolve(caller: ModuleFolder, call: CallSummary, callPath: string): Resolution {
    if (call.local) return throughSubmodule(caller.revision, call.local);
    const { source } = call;
    if (source === undefined) return unread('its source is computed');
    const [, name, part] = INSTALLED_COPY.exec(source) ?? [];
    const leads = mayLeadToPools(caller, call);
    if (name === undefined) return this.#remote({ callPath, mayLeadToPools: leads, ...call, source });

    const original = summaryOf(source.startsWith('..') ? this.root : caller).calls.get(name);
    if (!original?.source || original.parsed?.kind === 'local')
      return unread('`terraform init` would install no such package');
    return this.#remote({ ...original, source: original.source, callPath: name, mayLeadToPools: leads, part });
  }

  /** The module outside the repository that a Terragrunt unit runs. */
  ofUnit(source: string, origin: Origin | undefined): Resolution {
    const notedRelease = releaseNotedAfter(origin?.span);
    return this.#remote({
      source,
      version: undefined,
      notedRelease,
      callPath: '',
      mayLeadToPools: !makesNoNodes(source),
    });
  }

  #remote(call: RemoteCall): Resolution {
    const source = parseSource(call.source);
    const version = call.version ?? (source.kind === 'registry' ? source.version : undefined);
    if (!this.options.isAdapted(source)) return this.#read(source, { ...call, version });

    const mapped = forMapping(source, call);
    const known = this.options.releasesMissed(mapped, version);
    if (known === undefined) return { kind: 'adapted', source: mapped, version };
    const read = this.#read(source, { ...call, version, mayLeadToPools: true });
    if (read.kind !== 'unread') return read;
    return unread(`it is not pinned to one of the releases ${known}, which need no source, and ${read.reason}`);
  }

  #read(source: ModuleSource, { source: written, version, callPath, mayLeadToPools, part }: RemoteCall): Resolution {
    const git = this.#gitLocation(source);
    const { revision: home, folder: root } = this.root;
    const { store } = home;
    const seemsUnrelated = !mayLeadToPools && !git && publishedAt(source) !== undefined;
    const key = JSON.stringify([root, written, version, git?.owner, git?.repository, git?.folder, seemsUnrelated]);
    const need = (): ModuleNeed => ({
      ...{ key, source: written, version, git, root, callPath, seemsUnrelated },
      isUsedByBase: this.options.isUsedByBase(packageOf(source) ?? written),
      isOnlyOfBase: home.tree !== store.snapshot.head,
    });
    const answer = store.snapshot.modules.get(key) ?? store.snapshot.findModule?.(need());
    if (!answer) {
      store.needModule(need());
      return unread('it has not been fetched yet');
    }
    if ('unavailable' in answer) return unread(answer.unavailable);

    const revision = this.#packages.get(answer.tree) ?? new Revision(answer.tree, store, true);
    this.#packages.set(answer.tree, revision);
    return moduleAt(revision, follow('.', part ?? answer.folder));
  }

  #gitLocation(source: ModuleSource): GitLocation | undefined {
    if (source.kind === 'git') return source;
    if (source.kind !== 'registry') return undefined;
    const mapping = this.options.mappings.find((entry) => packageOf(parseSource(entry.source)) === source.address);
    const [owner, repository] = mapping?.repository.split('/') ?? [];
    const folder = mapping && follow(mapping.folder, source.folder);
    return owner && repository && folder ? { host: undefined, owner, repository, ref: undefined, folder } : undefined;
  }
}
