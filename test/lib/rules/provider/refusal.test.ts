import { expect, test } from 'vitest';
import { providerRefusal } from '../../../../lib/rules/provider/refusal.js';
import { reportOn } from '../../../support/check.js';
import { testRule } from '../../../support/rule.js';

const requiring = (name, version, source = `hashicorp/${name}`) =>
  `terraform {\n  required_providers {\n    ${name} = { source = "${source}", version = "${version}" }\n  }\n}\n`;

const resource = (type, lines) => `resource "${type}" "app" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const group = (version, ...lines) => requiring('aws', version) + resource('aws_eks_node_group', lines);
const aks = (version, ...lines) => requiring('azurerm', version) + resource('azurerm_kubernetes_cluster', lines);
const gke = (version, ...lines) => requiring('google', version) + resource('google_container_node_pool', lines);

const TAINT = (effect) => ['taint {', 'key = "a"', `effect = "${effect}"`, '}'];
const SANDBOX = ['node_config {', 'sandbox_config {', '}', '}'];

const dynamic = (name, forEach, ...lines) => [
  `dynamic "${name}" {`,
  `for_each = ${forEach}`,
  'content {',
  ...lines,
  '}',
  '}',
];
const gvnic = (forEach) => dynamic('gvnic', forEach, 'enabled = true');
const inNodeConfig = (...lines) =>
  'locals {\n  on = true\n  one = local.on ? [1] : []\n  two = local.on ? [1, 2] : []\n  same = local.two\n}\n' +
  gke('6.50.0', 'node_config {', ...lines, '}');
const twice = (...lines) => ({ files: inNodeConfig(...lines), at: 'gvnic', says: 'at most 1' });

testRule(providerRefusal, {
  fails: {
    'two blocks from a list': twice(...gvnic('[1, 2]')),
    'two blocks from either branch': twice(...gvnic('!local.on ? [] : [1, 2]')),
    'two blocks from a local': twice(...gvnic('local.two')),
    'two blocks from a local of a local': twice(...gvnic('local.same')),
    'two blocks from a function': twice(...gvnic('range(2)')),
    'one block each from two `dynamic` ones': {
      files: inNodeConfig(
        ...dynamic('gvnic', 'local.one', 'enabled = true').with(0, 'dynamic gvnic {'),
        ...gvnic('[1]'),
      ),
      at: '"gvnic"',
      says: 'at most 1',
    },
    'a value deep in blocks that are each there once': {
      files: inNodeConfig(...dynamic('workload_metadata_config', 'local.one', 'mode = "gke_metadata"')),
      at: 'gke_metadata',
    },
    'a choice that is newer than the release': {
      files: group('~> 4.46.0', 'ami_type = "WINDOWS_CORE_2022_x86_64"'),
      at: 'ami_type',
      says: 'upgrade the provider',
    },
    'a choice in another spelling': {
      files: group('~> 5.95', 'capacity_type = "OnDemand"'),
      at: 'capacity_type',
      says: 'Write `ON_DEMAND`',
    },
    'a choice from a var file': {
      files: {
        'main.tf': `variable "kind" {}\n${group('5.100.0', 'capacity_type = var.kind')}`,
        'terraform.tfvars': 'kind = "RESERVED"\n',
      },
      at: 'RESERVED',
    },
    'one item of a list': {
      files:
        requiring('aws', '5.100.0') +
        resource('aws_eks_cluster', ['enabled_cluster_log_types = [', '"api",', '"kubelet",', ']']),
      at: 'kubelet',
    },
    'a number out of range, between two asked releases': {
      files: aks('4.20.0', 'default_node_pool {', 'kubelet_config {', 'image_gc_high_threshold = 101', '}', '}'),
      at: '101',
      says: '0 to 100',
    },
    'a name that is too long': {
      files: requiring('aws', '5.100.0') + resource('aws_eks_cluster', [`name = "${'n'.repeat(101)}"`]),
      at: 'nnn',
      says: 'at most 100',
    },
    'a name in place of an ARN': {
      files: requiring('aws', '5.100.0') + resource('aws_eks_cluster', ['role_arn = "control-plane"']),
      at: 'role_arn',
      says: 'an ARN',
    },
    'an empty string': { files: aks('4.74.0', 'kubernetes_version = ""'), at: 'kubernetes_version', says: '`null`' },
    'two arguments that conflict, once': {
      files: group('6.46.0', 'node_group_name = "a"', 'node_group_name_prefix = "b"'),
      at: 'node_group_name_prefix',
      related: ['node_group_name ='],
    },
    'a second block where one is allowed': {
      files: group('5.100.0', 'update_config {', '}', 'update_config { # second', '}'),
      at: '# second',
    },
    'a misspelt argument, once for all instances': {
      files: group('5.100.0', 'count = 3', 'instance_type = null'),
      at: 'instance_type',
      says: 'Write `instance_types`',
    },
    'a dynamic block that makes nothing': {
      files: gke('4.84.0', 'dynamic "queued_provisioning" {', 'for_each = []', 'content {', '}', '}'),
      at: 'dynamic',
    },
    'a renamed argument in releases without a build': {
      files: aks('~> 4.0', 'automatic_channel_upgrade = "patch"'),
      at: 'automatic_channel_upgrade',
      says: 'Write `automatic_upgrade_channel`',
    },
    'a broken argument, not the line that moves the provider': {
      base: aks('~> 3.100', 'public_network_access_enabled = true'),
      files: aks('~> 4.10', 'public_network_access_enabled = true'),
      at: 'public_network_access_enabled',
    },
    'a slip as a warning when future releases are allowed': {
      files: group('>= 5.0', 'capacity_type = "spot"'),
      at: 'spot',
      severity: 'warning',
    },
    'a misspelt argument as a warning in releases without a build': {
      files: aks('4.20.0', 'sku_tiers = "Free"'),
      at: 'sku_tiers',
      severity: 'warning',
    },
    'what may be a placeholder in a variable as a warning': {
      files: `variable "role" {\n  default = "TODO"\n}\n${requiring('aws', '5.100.0')}${resource('aws_eks_cluster', ['role_arn = var.role'])}`,
      at: 'TODO',
      severity: 'warning',
    },
    'a choice outside a list that stood still, as a warning in releases without a build': {
      files: aks('4.30.0', 'default_node_pool {', 'os_disk_type = "Quick"', '}'),
      at: 'Quick',
      severity: 'warning',
    },
    "a module's input as a warning": {
      files: `${requiring('aws', '5.100.0')}module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.31.0"
  eks_managed_node_groups = {
    app = { capacity_type = "spot" }
  }
}`,
      at: 'capacity_type',
      severity: 'warning',
    },
  },
  quiet: {
    'what a release accepts': group('5.100.0', 'capacity_type = "SPOT"', ...TAINT('NO_SCHEDULE')),
    'a switch that an old release takes as text':
      group('4.46.0') + resource('aws_launch_template', ['ebs_optimized = true']),
    'a value that a module makes of a switch': `${requiring('google-beta', '7.26.0')}module "gke" {
  source  = "terraform-google-modules/kubernetes-engine/google//modules/beta-public-cluster"
  version = "44.0.0"
  node_pools = [{ name = "app", sandbox_enabled = true }]
}`,
    'meta-arguments': group(
      '5.100.0',
      'for_each = { a = 1 }',
      'provider = aws',
      'depends_on = []',
      'lifecycle {',
      '}',
      'timeouts {',
      'create = "1h"',
      '}',
    ),
    'a choice that one allowed release takes': group('~> 4.46', 'ami_type = "WINDOWS_CORE_2022_x86_64"'),
    'a choice that a future release may take': group('~> 6.0', 'ami_type = "AL2027_x86_64_STANDARD"'),
    'an argument that a future release may have': group('99.0.0', 'hibernation = true'),
    'an argument that may have come and gone without a build': aks('3.100.0', 'preview_feature = true'),
    'a number that the range makes an exception for':
      requiring('azurerm', '4.74.0') + resource('azurerm_kubernetes_cluster_node_pool', ['spot_max_price = -1']),
    'a conflict with null': group('6.46.0', 'node_group_name = null', 'node_group_name_prefix = "b"'),
    'a conflict with an unknown': `variable "name" {}\n${group('6.46.0', 'node_group_name = var.name', 'node_group_name_prefix = "b"')}`,
    'a value in a block that may not be made': `variable "on" {}\n${group('5.100.0', 'dynamic "taint" {', 'for_each = var.on', 'content {', 'effect = "x"', '}', '}')}`,
    'an addition that was ported back to an older major': gke(
      '5.45.0',
      'node_config {',
      'kubelet_config {',
      'insecure_kubelet_readonly_port_enabled = "FALSE"',
      '}',
      '}',
    ),
    'a block of google-beta': requiring('google-beta', '4.84.0') + gke('4.84.0', 'provider = google-beta', ...SANDBOX),
    'a block of google-beta in a module that is handed it': {
      'main.tf': `${requiring('google', '4.84.0')}module "pool" {\n  source = "./pool"\n  providers = { google = google-beta }\n}\n`,
      'pool/main.tf': resource('google_container_node_pool', SANDBOX),
    },
    'what another rule reports':
      requiring('azurerm', '4.74.0') +
      resource('azurerm_kubernetes_cluster_node_pool', ['enable_auto_scaling = false', 'os_type = "linux"']),
  },
});

test('an unknown value is not listed as not checked', async () => {
  const { unchecked } = await reportOn(`variable "kind" {}\n${group('5.100.0', 'capacity_type = var.kind')}`, {
    rules: [providerRefusal],
  });
  expect(unchecked).toEqual([]);
});

test('a sensitive value is not printed', async () => {
  const secret = 'variable "kind" {\n  sensitive = true\n  default = "hunter2"\n}\n';
  const report = await reportOn(secret + group('5.100.0', 'capacity_type = var.kind'));
  expect(report.findings.map(({ rule }) => rule)).toContain('provider-refusal');
  expect(JSON.stringify(report)).not.toContain('hunter2');
});

test('does not expand a `dynamic` block that no value could make wrong', async () => {
  const pastLimit = 'length(setproduct(range(1000), range(1000))) > 0';
  const uncheckedWith = async (...lines) =>
    (await reportOn(inNodeConfig(...lines), { rules: [providerRefusal] })).unchecked;
  expect(await uncheckedWith(...gvnic(`${pastLimit} ? [1] : []`))).toEqual([]);
  expect(await uncheckedWith(...gvnic(`${pastLimit} ? [1, 2] : []`))).toHaveLength(1);
});
