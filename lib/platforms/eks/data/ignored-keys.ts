// Keys that the module accepts in a group and then does nothing with, read from its tags:
// https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/node_groups.tf
import type { Family, Group } from '../model.js';

export interface IgnoredKeys {
  readonly kinds: readonly Group['kind'][];
  readonly releases: string;
  /** Each with the key that does its job. */
  readonly keys: Readonly<Record<string, string>>;
  /** Further keys that show the job to be done otherwise. */
  readonly unless?: readonly string[];
  readonly needsModulesTemplate?: boolean;
  readonly family?: Family;
  /** Completes "which the module ignores …". */
  readonly when: string;
}

const RENAMED = 'in this release';

export const IGNORED_KEYS: readonly IgnoredKeys[] = [
  {
    kinds: ['managed'],
    releases: '>= 18.2.5',
    keys: { disk_size: 'block_device_mappings' },
    needsModulesTemplate: true,
    when: 'while the group uses its launch template',
  },
  {
    kinds: ['managed'],
    releases: '>= 18',
    keys: {
      desired_capacity: 'desired_size',
      min_capacity: 'min_size',
      max_capacity: 'max_size',
      instance_type: 'instance_types',
      k8s_labels: 'labels',
    },
    when: RENAMED,
  },
  {
    kinds: ['self-managed'],
    releases: '>= 18',
    keys: {
      asg_desired_capacity: 'desired_size',
      asg_min_size: 'min_size',
      asg_max_size: 'max_size',
      instance_types: 'instance_type',
      root_volume_size: 'block_device_mappings',
      disk_size: 'block_device_mappings',
    },
    when: 'in a self-managed group',
  },
  {
    kinds: ['managed', 'self-managed'],
    releases: '>= 20.9',
    keys: {
      pre_bootstrap_user_data: 'cloudinit_pre_nodeadm',
      post_bootstrap_user_data: 'cloudinit_post_nodeadm',
      bootstrap_extra_args: 'cloudinit_pre_nodeadm',
    },
    unless: ['user_data_template_path', 'cloudinit_pre_nodeadm', 'cloudinit_post_nodeadm'],
    needsModulesTemplate: true,
    family: 'AL2023',
    when: 'on Amazon Linux 2023',
  },
  { kinds: ['node-group'], releases: '>= 14', keys: { instance_type: 'instance_types' }, when: RENAMED },
];

/** What goes into the module's launch template, and so is lost with `use_custom_launch_template = false`. */
export const TEMPLATE_KEYS: readonly string[] = ['ami_id', 'block_device_mappings', 'pre_bootstrap_user_data'];
