import type { GroupCollection, GroupKind, TemplateOwner } from '../../knowledge/eks/module.js';
import type { ImageFamily } from '../../knowledge/eks/service.js';
import type { Cluster, Os, Pool } from '../../model/index.js';
import type { Fields, ModuleCall, Resource, Setting } from '../../resources/index.js';

export interface EksCluster extends Cluster {
  readonly pools: readonly EksPool[];
  readonly authenticationMode: Setting<string>;
}

/** A managed node group, a scaling group whose machines join a cluster, or a Windows `EC2NodeClass` of Karpenter. */
export interface EksPool extends Pool {
  readonly cluster: EksCluster | undefined;
  readonly siblings: readonly EksPool[];
  readonly kind: 'managed' | 'self-managed' | 'node-class';
  /** Set when the registry module makes it. */
  readonly group: ModuleGroup | undefined;
  /** The name that AWS gets as it is. Absent when a suffix is generated. */
  readonly fixedName: Setting<string>;
  /** The type that picks its stock image, with the module's default. */
  readonly amiType: Setting<string>;
  /** Absent on a stock image. */
  readonly customImage: Setting<CustomImage>;
  /** Its launch template or launch configuration. Absent without one, and unknown when that is decided elsewhere. */
  readonly template: Setting<Resource>;
}

/** What decides the image and the bootstrap script of a pool's nodes. */
export type NodeSource = Pick<EksPool, 'kind' | 'group' | 'amiType' | 'customImage' | 'template'>;

export interface CustomImage {
  readonly os: Os | undefined;
  /** What is known of the name that it is looked up by, or its id. */
  readonly name: string | undefined;
}

/** One group of the registry module: what its caller wrote, and what the module decides that no argument shows. */
export interface ModuleGroup {
  readonly call: ModuleCall;
  readonly kind: GroupKind;
  readonly collection: GroupCollection;
  /** What the entry itself says. */
  readonly own: Fields;
  /** The same, over the caller's defaults. */
  readonly keys: Fields;
  /** The same again, over what the call hands down, such as its subnets. */
  readonly passed: Fields;
  /** The keys that steer the module, with their defaults, under one name for all releases. */
  readonly choices: Fields;
  readonly isCertain: boolean;
  readonly name: Setting<string>;
  readonly clusterName: Setting<string>;
  /** The stock image that it asks for, which is not always sent to EKS. */
  readonly amiType: Setting<string>;
  /** Which bootstrap script the module writes. */
  readonly family: Setting<ImageFamily>;
  readonly templateOwner: Setting<TemplateOwner>;
}

/** An IAM role, as far as it can be told from another. */
export interface IamRole {
  /** The names that it goes by. Two roles that share one are the same. */
  readonly aliases: readonly string[];
  /** It is made in this root or its name is known, so a role with other aliases is another role. */
  readonly isDistinct: boolean;
}
