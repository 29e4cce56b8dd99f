// The platform-neutral picture that rules judge. Each platform has applied its provider's names and defaults.
import type { Cloud } from '../knowledge/machines/index.js';
import type { PlatformId } from '../knowledge/platforms.js';
import type { Resource, Resources, Setting, Subject, YamlFiles } from '../resources/index.js';
import type { Deployment } from '../terraform/deployment.js';
import type { Disruption } from './disruption.js';
import type { Taint } from './kubernetes.js';

export type { PlatformId, Subject };
export type Os = 'linux' | 'windows';
export type WindowsRelease = 2016 | 2019 | 2022 | 2025;
/** Known when its keys are. A value that is unknown is `undefined`. */
export type Labels = ReadonlyMap<string, string | undefined>;

/** What a platform says of a cluster. */
export interface ClusterFacts {
  readonly name: Setting<string>;
  /** Its Kubernetes version, as written. Absent when that is left to the platform. */
  readonly version: Setting<string>;
  /** Where that differs from its resource's. */
  readonly isCertain?: boolean;
  /** What else may make nodes: GKE Autopilot, or auto-provisioning, virtual nodes, Fargate, Karpenter and the like. */
  readonly otherNodes: () => 'none' | 'autopilot' | 'possible';
}

/** What a platform says of a pool. A fact is absent when it is left to the platform, or does not apply. */
export interface PoolFacts {
  /** Without any suffix that a module or provider generates. */
  readonly name: Setting<string>;
  /** Never absent. */
  readonly os: Setting<Os>;
  /** Written when the release is spelt out, and a default when it is the platform's. Absent for Linux. */
  readonly windowsRelease: Setting<WindowsRelease>;
  /** The SKU, AMI type, image type or template. */
  readonly image: Setting<string>;
  /** Its own Kubernetes version, as written. */
  readonly version: Setting<string>;
  /** The machine types. `itemsOf` gives each with its place. */
  readonly sizes: Setting<readonly string[]>;
  /** The disk that it boots from: the size in GiB, and the type in the cloud's own words. */
  readonly disk: { readonly size: Setting<number>; readonly type: Setting<string> };
  readonly count: Setting<number>;
  /** As the platform takes them. Both are absent where it has none. */
  readonly minCount: Setting<number>;
  readonly maxCount: Setting<number>;
  /** Never absent, like `spot`. EKS has no switch for it, so there it says that the bounds differ. */
  readonly autoscaling: Setting<boolean>;
  readonly spot: Setting<boolean>;
  readonly zones: Setting<readonly string[]>;
  /** Those of its nodes. Their ids are mostly unknown, but `itemsOf` gives each with what it refers to. */
  readonly subnets: Setting<readonly string[]>;
  readonly maxPods: Setting<number>;
  /** Those that its nodes get from the pool. Empty, not absent, when there are none, like `taints`. */
  readonly labels: Setting<Labels>;
  /** Those of `labels` that its own argument gives, where a bootstrap script may add more. */
  readonly declaredLabels?: Setting<Labels>;
  /** Labels that its nodes get as pods ask for them, with the values allowed. `undefined` allows any. */
  readonly labelChoices?: Setting<ReadonlyMap<string, readonly string[] | undefined>>;
  /** Those that the platform adds for the pool's name or Windows release. Not the OS label. */
  readonly platformLabels: Setting<Labels>;
  /** Those declared, and those that the platform adds. */
  readonly taints: Setting<readonly Taint[]>;
  /**
   * `own`: it is destroyed when its address goes. `cluster`: it is a part of its cluster, which speaks for it.
   * `passing`: it is judged but not listed, as a removed default pool or a Karpenter node class.
   */
  readonly lifetime: 'own' | 'cluster' | 'passing';
  /** Whose machines it runs on, where its platform does not decide that. */
  readonly cloud?: Setting<Cloud>;
  /** Absent on one of the platform's own images. Nothing where the platform takes no other. */
  readonly customImage?: Setting<unknown>;
  /** It is set aside for the system pods, on a platform that has such pools. */
  readonly isSystem?: Setting<boolean>;
  /** It repeats the settings of another pool, which is judged in its place. */
  readonly isCopy?: boolean;
  /** Where that differs from its resource's. */
  readonly isCertain?: boolean;
}

interface Infrastructure extends Subject {
  readonly platform: PlatformId;
  /** For what only one platform has. */
  readonly resource: Resource;
  /** False when it stands for an unknown `count`, `for_each` or switch, and so may not exist. */
  readonly isCertain: boolean;
  /** What its platform makes of the change from a pool or cluster of the base. Rules ask `disruptionsOf`. */
  disruptionsSince(before: this): readonly Disruption[];
}

export interface Cluster extends Omit<ClusterFacts, 'isCertain' | 'otherNodes'>, Infrastructure {
  readonly noun: 'cluster';
  /** Those that stay: not the `passing` ones. */
  readonly pools: readonly Pool[];
  /** No other pool of this root, read or unread, may belong to it, and each of `pools` is certain. */
  readonly hasAllPools: boolean;
  readonly otherNodes: ReturnType<ClusterFacts['otherNodes']>;
}

export interface Pool extends Omit<PoolFacts, 'isCertain'>, Infrastructure {
  readonly noun: 'pool';
  /** Nothing when it is defined elsewhere, or the reference to it is unknown. */
  readonly cluster: Cluster | undefined;
  /** The pools that certainly share its cluster, be that defined elsewhere: itself too, and the `passing` ones. */
  readonly siblings: readonly Pool[];
  /** Its own, else its cluster's. */
  readonly kubernetesVersion: Setting<string>;
}

/** A pool whose nodes a controller makes as pods need them: Karpenter's or Auto Mode's. Rules about pools skip it. */
export type ElasticPool = Omit<Pool, 'noun' | 'resource' | 'siblings' | 'disruptionsSince'>;

export type AnyPool = Pool | ElasticPool;

export interface Inventory<C extends Cluster = Cluster, P extends Pool = Pool> {
  readonly clusters: readonly C[];
  readonly pools: readonly P[];
  readonly elasticPools: readonly ElasticPool[];
}

/** Another root of the repository, unevaluated. For staying quiet where an absence here may be made up for there. */
export interface OtherRoot {
  readonly resourceTypes: ReadonlySet<string>;
  /** As written, of its own calls and those of its modules. */
  readonly moduleSources: readonly string[];
  mentions(pattern: RegExp): boolean;
}

/** What the repository holds beside a root. Each of these costs reads, so ask only when the answer matters. */
export interface Beside {
  readonly yaml: YamlFiles;
  /** The elastic pools in some YAML files, or in all. None for a root whose platforms have no such pools. */
  poolsIn(paths?: readonly string[]): readonly ElasticPool[];
  /** Every root with pools, in each environment. Nothing when they are too many. */
  sites(): readonly Site[] | undefined;
}

export type RootTest = (root: OtherRoot) => boolean;

/** One root in one environment, with the clusters and pools of all platforms. */
export interface Site extends Inventory {
  readonly environment: { readonly name: string; readonly root: string };
  readonly resources: Resources;
  /** For the engine and the comparison. Platforms and rules use `resources`. */
  readonly deployment: Deployment;
  /** The same before the change. Nothing without a base, or when the base lacks this root or environment. */
  readonly base: Site | undefined;
  readonly beside?: Beside | undefined;
  /** Whether another root passes a test. The answer is kept for each test, so pass one that is made once. */
  hasOtherRoot(passes: RootTest): boolean;
}

/** Workloads and elastic pools have a `cluster` too, so no other field tells. */
export const isPool = (subject: Subject): subject is Pool => 'noun' in subject && subject.noun === 'pool';

export const clusterAround = (subject: Pool | Cluster): Cluster | undefined =>
  isPool(subject) ? subject.cluster : subject;

export const isWindows = (pool: Pick<Pool, 'os'>): boolean => pool.os.value === 'windows';
export const isLinux = (pool: Pick<Pool, 'os'>): boolean => pool.os.value === 'linux';

export const everyPool = ({ pools }: Site): readonly Pool[] => pools;
export const everyCluster = ({ clusters }: Site): readonly Cluster[] => clusters;
