// How terraform-aws-modules/eks/aws differs between releases, read from its tags:
// https://github.com/terraform-aws-modules/terraform-aws-eks/tags
import type { Versions } from '../../../terraform/versions.js';
import type { Family } from '../model.js';

/** The releases that behave in some way. */
export const RELEASES = {
  // Before the rewrite.
  legacy: '< 18',
  nodeGroupsTakeOneInstanceType: '< 14',
  nodeGroupsCanMakeTemplate: '>= 15.2',
  nodeGroupsTakeAmiId: '>= 17.17',
  nodeGroupsTakeTaints: '>= 17.1',
  windowsWorkersGetLinuxRootDevice: '< 17',
  windowsLookupIgnoresDefaults: '>= 16.1.0, <= 17.0.2',
  hasDefaultPlatform: '>= 17.19',

  // Groups.
  groupsHaveSwitch: '>= 18.5',
  groupsHaveDefaults: '< 21',
  templateIsNamed: '>= 18, < 19',
  platformDecidesFamily: '< 20.9',
  platformIsFallback: '>= 20.9, < 21',
  selfManagedRefusesPlatform: '>= 20.14, < 21',
  windowsEditionsAreSwapped: '>= 20.9, <= 21.24.0',
  capacityTypeIsAlwaysSent: '>= 21',

  // Node access.
  managesAwsAuth: '>= 18.20, < 20',
  listsManagedGroupsAsLinux: '< 19.16',
  hasAccessEntries: '>= 20',

  // The cluster's role and AmazonEKSVPCResourceController.
  alwaysAttachesVpcController: '>= 13, < 20.31',
  attachesVpcControllerBySwitch: '>= 20.31, < 21',
} as const;

/** The names of the cluster's inputs, and the groups' built-in values. */
export interface Generation {
  readonly create: string;
  readonly name: string;
  readonly version: string;
  readonly ipFamily: string;
  readonly serviceCidr: string;
  readonly addons: string;
  readonly computeConfig: string;
  readonly remoteNetworks: string;
  readonly createRole: string;
  readonly managedAmiType: string | undefined;
  readonly selfManagedAmiType: string;
  /** The default `min_size`, except in `eks_managed_node_groups`, where it is always 1. */
  readonly minimumSize: number;
}

const FROM_18: Generation = {
  create: 'create',
  name: 'cluster_name',
  version: 'cluster_version',
  ipFamily: 'cluster_ip_family',
  serviceCidr: 'cluster_service_ipv4_cidr',
  addons: 'cluster_addons',
  computeConfig: 'cluster_compute_config',
  remoteNetworks: 'cluster_remote_network_config',
  createRole: 'create_iam_role',
  managedAmiType: undefined,
  selfManagedAmiType: 'AL2_x86_64',
  minimumSize: 0,
};

const LEGACY: Generation = { ...FROM_18, create: 'create_eks', createRole: 'manage_cluster_iam_resources' };

const FROM_21: Generation = {
  ...FROM_18,
  name: 'name',
  version: 'kubernetes_version',
  ipFamily: 'ip_family',
  serviceCidr: 'service_ipv4_cidr',
  addons: 'addons',
  computeConfig: 'compute_config',
  remoteNetworks: 'remote_network_config',
  managedAmiType: 'AL2023_x86_64_STANDARD',
  selfManagedAmiType: 'AL2023_x86_64_STANDARD',
  minimumSize: 1,
};

export function generationOf(version: Versions): Generation {
  if (version.always(RELEASES.legacy)) return LEGACY;
  return version.always('< 21') ? FROM_18 : FROM_21;
}

export const FAMILY_BY_PLATFORM: ReadonlyMap<string, Family> = new Map([
  ['linux', 'AL2'],
  ['al2023', 'AL2023'],
  ['bottlerocket', 'Bottlerocket'],
  ['windows', 'Windows'],
]);

/** Types whose script not all releases of 20 know, with those that do. The others fall back on `platform`. */
const LATE_AMI_TYPES: readonly (readonly [RegExp, string])[] = [
  [/_2025_|_NVIDIA_FIPS$/, '>= 21'],
  [/^AL2023_ARM_64_NVIDIA$/, '>= 20.37'],
  [/_FIPS$/, '>= 20.32'],
  [/^AL2023_x86_64_(NVIDIA|NEURON)$/, '>= 20.25'],
];

export const knowsAmiType = (version: Versions, amiType: string): boolean =>
  LATE_AMI_TYPES.every(([types, releases]) => !types.test(amiType) || version.always(releases));
