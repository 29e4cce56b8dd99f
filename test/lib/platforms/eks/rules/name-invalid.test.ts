import { eksModule, managedGroups, nodeGroup, selfManagedGroups } from '../../../../../lib/platforms/eks/examples.js';
import { eksNameInvalid } from '../../../../../lib/platforms/eks/rules/name-invalid.js';
import { eksScalingBounds } from '../../../../../lib/platforms/eks/rules/scaling-bounds.js';
import { testRule } from '../../../../support/rule.js';

const long = (length) => 'a'.repeat(length);
const managed = (key, keys = '') => eksModule('20.37.2', managedGroups(`${key} = { ${keys} }`));
const selfManaged = (key) => eksModule('21.3.1', selfManagedGroups(`${key} = {}`));
const written = (label, line) =>
  `resource "aws_eks_node_group" "${label}" {\ncluster_name = aws_eks_cluster.main.name\n${line}\n}\n`;
const CLUSTER = 'resource "aws_eks_cluster" "main" {\nname = "shop"\n}\n';
const NO_ROLE = 'create_iam_role = false';

testRule(eksNameInvalid, {
  fails: {
    'a name too long for its role': { files: managed(long(23)), at: long(23), says: 'IAM role' },
    'the same, self-managed': { files: selfManaged(long(27)), at: long(27), says: 'IAM role' },
    'a long role name': { files: managed('app', `iam_role_name = "${long(38)}"`), at: long(38), says: 'at most 37' },
    'a name too long for a prefix': { files: managed(long(37), NO_ROLE), at: long(37), says: 'use_name_prefix' },
    'a key of one character': { files: managed('a'), at: 'a = {', says: 'launch template' },
    'groups as a list': {
      files: eksModule('19.21.0', 'eks_managed_node_groups = [{ name = "app" }]'),
      at: '"app"',
      says: 'as a map',
    },
    "a name too long for the cluster's role": {
      files: eksModule('20.37.2', `cluster_name = "${long(30)}"`),
      at: long(30),
    },
    "the same for Auto Mode's role": {
      files: eksModule('21.3.1', `name = "${long(29)}"`, 'compute_config = { enabled = true }'),
      at: long(29),
      says: 'node_iam_role_name',
    },
    'a long prefix': { files: CLUSTER + written('a', `node_group_name_prefix = "${long(38)}"`), at: long(38) },
    'a dot': { files: CLUSTER + written('a', 'node_group_name = "t3.large"'), at: 't3.large' },
    'a name that is taken': {
      files: CLUSTER + written('a', 'node_group_name = "app"') + written('b', 'node_group_name  = "app"'),
      at: 'name  = "app"',
    },
  },
  quiet: {
    'the longest name of a managed group': managed(long(22)),
    'the longest of a self-managed one': selfManaged(long(26)),
    'the longest without a role': managed(long(36), NO_ROLE),
    'the longest of a cluster': eksModule('21.3.1', `name = "${long(29)}"`),
    'a role with a name of its own': managed(long(30), 'iam_role_name = "app"'),
    'a switch in the defaults': eksModule(
      '20.37.2',
      'eks_managed_node_group_defaults = { iam_role_use_name_prefix = false }',
      managedGroups(`${long(30)} = {}`),
    ),
    'an unknown switch': `variable "on" {}\n${managed(long(30), 'create_iam_role = var.on')}`,
    'a short key without a template': managed('a', 'use_custom_launch_template = false'),
    'equal prefixes':
      CLUSTER + written('a', 'node_group_name_prefix = "app"') + written('b', 'node_group_name_prefix = "app"'),
  },
});

const updating = (count) =>
  nodeGroup(
    'scaling_config {\nmin_size = 1\ndesired_size = 1\nmax_size = 2\n}',
    `update_config {\nmax_unavailable = ${count}\n}`,
  );

testRule(eksScalingBounds, {
  fails: {
    'more unavailable nodes than the maximum': { files: updating(3), at: 'max_unavailable' },
    "the same above the module's default": {
      files: managed('app', 'update_config = { max_unavailable = 4 }'),
      at: 'max_unavailable',
    },
  },
  quiet: { 'as many as the maximum': updating(2) },
});
