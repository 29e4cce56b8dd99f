import type { InputRow, ModuleCall } from '../../resources/index.js';
import { knowledge } from '../file.js';

interface Flavour {
  /** `classic` has inputs of its own design; the others wrap one resource, and are named like its arguments. */
  readonly makes: 'classic' | 'cluster' | 'pool';
  /** It uses `google-beta`. */
  readonly isBeta?: true;
  readonly isPrivate?: true;
  readonly isAutopilot?: true;
  /** It names a pool after a hash of some settings. */
  readonly isUpdateVariant?: true;
  /** It wraps the private beta flavour, as `module.gke`. */
  readonly isSafer?: true;
}

type Feature =
  | 'borrowedDiskType'
  | 'borrowedMachine'
  | 'containerd'
  | 'osVersion'
  | 'privateNodesByDefault'
  | 'saferStartsWithOne'
  | 'subnetDropsMasterRange'
  | 'totalCounts'
  | 'versionOnChannel'
  | 'windowsList';

type InputTable = 'cluster' | 'saferCluster' | 'entry' | 'betaEntry' | 'clusterWrapper' | 'poolWrapper';
type ByReleases<T> = Readonly<Record<string, T>>;

interface GkeModule {
  /** By folder. The other submodules make neither clusters nor pools. */
  readonly flavours: Readonly<Record<string, Flavour>>;
  /** The first release with each of these. */
  readonly firstWith: Readonly<Record<Feature, string>>;
  /** What the classic flavours ask of the provider. */
  readonly providers: ByReleases<string>;
  readonly ignored: Readonly<Record<'cluster' | 'pool', readonly string[]>>;
  /** Entries are untyped maps, so a release ignores the keys of later ones. The beta flavours had some earlier. */
  readonly inputs: Readonly<Record<InputTable, readonly InputRow[]>>;
  /** By argument: inputs that hold a string for `all` and for each pool. Only `node_pools` gets them. */
  readonly linuxInputs: Readonly<Record<string, string>>;
  /** What an update variant hashes: an entry's keys, and the arguments that come from inputs keyed by pool. */
  readonly hashedKeys: ByReleases<readonly string[]>;
  readonly hashedArguments: ByReleases<readonly string[]>;
}

export const gkeModuleFacts = knowledge<GkeModule>('gke/module');

/** Empty without a call. */
export const flavourOf = (call: ModuleCall | undefined): Partial<Flavour> =>
  (call && gkeModuleFacts().flavours[call.folder]) ?? {};

export const isFrom = ({ version }: ModuleCall, feature: Feature): boolean =>
  version.always(`>= ${gkeModuleFacts().firstWith[feature]}`);
