import { cluster, pool } from '../../../../lib/platforms/aks/examples.js';
import * as gke from '../../../../lib/platforms/gke/examples.js';
import { block, file, requiringProvider } from '../../../../lib/rules/examples.js';
import { platformRefusal } from '../../../../lib/rules/refusals/platform-refusal.js';
import { testRule } from '../../../support/rule.js';

const network = (plugin) => block('network_profile', `network_plugin = ${plugin}`, 'network_policy = "azure"');
const aksModule = (...lines) => block('module "aks"', 'source = "Azure/aks/azurerm"', 'version = "11.0.0"', ...lines);
const verified = (...lines) =>
  block(
    'module "aks"',
    'source = "Azure/avm-res-containerservice-managedcluster/azurerm"',
    'version = "0.3.0"',
    ...lines,
  );
const azapi = (...lines) =>
  block(
    'resource "azapi_resource" "main"',
    'type = "Microsoft.ContainerService/managedClusters@2025-05-01"',
    block('body =', block('properties =', ...lines)),
  );
const BOTH_COUNTS = file(gke.cluster(), gke.pool('app', 'node_count = 2', 'initial_node_count = 3'));

const wideRange = (release, ...lines) =>
  gke
    .moduleCall('enable_private_nodes = true', 'master_ipv4_cidr_block = "10.0.0.0/24"', ...lines)
    .replace('/google"', '/google//modules/beta-private-cluster"')
    .replace('~> 44.0', release);
const withBeta = (release, ofCluster, ofPool) =>
  file(
    requiringProvider('hashicorp/google-beta', release),
    gke.cluster('provider = google-beta', ofCluster),
    gke.pool('app', 'provider = google-beta', ofPool),
  );
const podRange = (release) =>
  withBeta(
    release,
    block('private_cluster_config', 'enable_private_nodes = true'),
    block('network_config', 'pod_range = "pods"'),
  );

testRule(platformRefusal, {
  fails: {
    'a combination, with its other place and its source': {
      files: cluster(network('"kubenet"')),
      at: 'network_policy',
      related: ['network_plugin'],
      says: 'See https://',
    },
    "a module's default, in the module's words": {
      files: aksModule('network_policy = "azure"'),
      at: 'network_policy',
      says: '`network_plugin`',
    },
    "what a module's caller omits": { files: aksModule('cost_analysis_enabled = true'), at: 'cost_analysis' },
    'an azapi body': {
      files: azapi('networkProfile = { networkPolicy = "cilium" }'),
      at: 'networkPolicy',
      says: 'networkDataplane',
    },
    'the GKE module': {
      files: gke.moduleCall('network_policy = true', 'datapath_provider = "ADVANCED_DATAPATH"'),
      at: 'network_policy',
    },
    'a flavour of the GKE module that uses google-beta': {
      files: gke
        .moduleCall('network_policy = true', 'datapath_provider = "ADVANCED_DATAPATH"')
        .replace('/google"', '/google//modules/beta-private-cluster"'),
      at: 'network_policy',
    },
    'a range that the GKE module passes on': { files: wideRange('33.1.0'), at: '/24' },
    'a range that it once passed on beside a subnetwork': {
      files: wideRange('33.0.4', 'private_endpoint_subnetwork = "masters"'),
      at: '/24',
    },
    'an omitted argument that the release has': {
      files: podRange('4.50.0'),
      at: 'network_config',
      severity: 'warning',
    },
    'an id that is not known yet': {
      files: file(
        'resource "azurerm_private_dns_zone" "own" {}',
        cluster('private_dns_zone_id = azurerm_private_dns_zone.own.id', block('identity', 'type = "SystemAssigned"')),
      ),
      at: 'private_dns_zone_id',
    },
    'ignored arguments': {
      files: cluster(network('"kubenet"'), 'lifecycle { ignore_changes = [network_profile] }'),
      at: 'network_policy',
      severity: 'warning',
    },
    'what only a creation refuses': { files: BOTH_COUNTS, at: '= 2', severity: 'warning', says: 'created or replaced' },
  },
  quiet: {
    'a range that the GKE module drops': wideRange('33.1.0', 'private_endpoint_subnetwork = "masters"'),
    'a range that it may drop': file(
      'variable "subnet" {}',
      wideRange('33.1.0', 'private_endpoint_subnetwork = var.subnet'),
    ),
    'an omitted argument that the release lacks': podRange('4.30.0'),
    'workload identity under its old name': withBeta(
      '3.90.1',
      block('workload_identity_config', 'identity_namespace = "shop.svc.id.goog"'),
      block('node_config', block('workload_metadata_config', 'mode = "GKE_METADATA"')),
    ),
    'what an imported cluster has': block('resource "google_container_cluster" "main"', 'location = "us-east1"'),
    'an unknown, which is listed': {
      files: file('variable "plugin" {}', cluster(network('var.plugin'))),
      notChecked: 'platform-refusal',
    },
    'an unknown in place of an omitted argument': file(
      'variable "tier" {}',
      cluster('cost_analysis_enabled = true', 'sku_tier = var.tier'),
    ),
    'what a module may fill in': verified('network_profile = { network_plugin = "azure", network_policy = "cilium" }'),
    'an argument that the translation of azapi lacks': azapi(
      'networkProfile = { outboundType = "userDefinedRouting" }',
    ),
    'a cluster that is not in sight': pool('app').replace('azurerm_kubernetes_cluster.main.id', '"/subscriptions/1"'),
    'a creation that an import rules out': `${BOTH_COUNTS}import {\n  to = google_container_node_pool.app\n  id = "app"\n}\n`,
  },
});
