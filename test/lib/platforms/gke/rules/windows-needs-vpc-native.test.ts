import { windowsNeedsVpcNative } from '../../../../../lib/platforms/gke/rules/windows-needs-vpc-native.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  call,
  cluster,
  entry,
  onProvider,
  pool,
  UNKNOWN,
  WINDOWS,
  windowsList,
  windowsPool,
} from '../fixtures.js';

const ROUTES = 'networking_mode = "ROUTES"';
const inModule = {
  'main.tf': UNKNOWN + block('module "gke"', 'source = "./gke"', 'count = var.unknown'),
  'gke/main.tf': cluster(ROUTES) + windowsPool(),
};

testRule(windowsNeedsVpcNative, {
  fails: {
    routes: { files: cluster(ROUTES) + windowsPool(), at: 'ROUTES' },
    'a module with an unknown count': { files: inModule, at: 'ROUTES' },
    'the default of provider 4': {
      files: onProvider('4.85.0', cluster() + windowsPool()),
      at: 'google_container_cluster" "main',
      severity: 'warning',
    },
    'the default of the beta provider': {
      files: onProvider('4.85.0', cluster('provider = google-beta') + windowsPool(), 'google-beta'),
      at: 'google_container_cluster" "main',
      severity: 'warning',
    },
    'a pod range on the cluster': {
      files: cluster('cluster_ipv4_cidr = "10.0.0.0/14"') + windowsPool(),
      at: 'cluster_ipv4_cidr',
      severity: 'warning',
      says: 'cluster_ipv4_cidr_block',
    },
  },
  quiet: {
    'the default of provider 5': onProvider('5.0.0', cluster() + windowsPool()),
    'an unconstrained provider': cluster() + windowsPool(),
    'an empty policy': onProvider('4.85.0', cluster('ip_allocation_policy {}') + windowsPool()),
    'a policy that may be there': onProvider(
      '4.85.0',
      UNKNOWN +
        cluster(block('dynamic "ip_allocation_policy"', 'for_each = var.unknown', 'content {}')) +
        windowsPool(),
    ),
    'Linux pools': cluster(ROUTES) + pool('app'),
    'a Windows pool that may not exist': UNKNOWN + cluster(ROUTES) + windowsPool('count = var.unknown'),
    'the registry module': call('', '25.0.0', 'cluster_ipv4_cidr = "10.0.0.0/14"', windowsList(entry('win', WINDOWS))),
  },
});
