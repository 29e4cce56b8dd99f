import { missingRole } from '../../../../../lib/platforms/rancher/rules/missing-role.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, nodePool, pool, rke1, SERVER, servers, WORKER } from '../fixtures.js';

const controlPlane = pool('servers', SERVER);
const token = (of) => `output "join" {\nvalue = ${of}.cluster_registration_token[0].node_command\n}`;
const RKE1_SERVERS = 'etcd = true\ncontrol_plane = true';
const rke1Servers = rke1('') + nodePool('servers', RKE1_SERVERS);
const SYNC = 'resource "rancher2_cluster_sync" "wait" {\ncluster_id = rancher2_cluster.main.id\n}';

testRule(missingRole, {
  fails: {
    'one role to give': { files: cluster(controlPlane), at: '# servers', severity: 'warning', says: 'Give that role' },
    'several roles to give': {
      files: cluster(pool('apps', WORKER)),
      at: '# apps',
      severity: 'warning',
      says: 'Give those roles',
    },
    'a pool without a role': { files: cluster(servers + pool('apps', '')), at: '# apps' },
    'such a pool, and not the role that it leaves unfilled': {
      files: cluster(controlPlane + pool('apps', 'worker_role = false')),
      at: 'worker_role',
    },
    'no worker': { files: cluster(controlPlane), at: '# servers', severity: 'warning', says: 'the worker role' },
    'only workers': {
      files: cluster(pool('apps', WORKER)),
      at: '# apps',
      severity: 'warning',
      says: 'etcd or control plane',
    },
    'workers without machines': {
      files: cluster(controlPlane + pool('apps', `${WORKER}\nquantity = 0`)),
      at: '# servers',
      severity: 'warning',
    },
    "another cluster's token": {
      files: cluster(controlPlane) + token('rancher2_cluster_v2.custom'),
      at: '# servers',
      severity: 'warning',
    },
    'RKE1 without a worker': { files: rke1Servers, at: 'rancher2_node_pool', severity: 'warning' },
  },
  quiet: {
    'all roles': cluster(controlPlane + pool('apps', WORKER)),
    'a custom cluster': cluster(''),
    'an unknown role': cluster(controlPlane + pool('apps', 'worker_role = var.unset')),
    'an unknown set of pools': cluster(controlPlane + dynamicPools('var.unset', SERVER)),
    'a roleless pool without machines': cluster(servers + pool('apps', 'quantity = 0')),
    'nodes that may join by command': cluster(controlPlane) + token('rancher2_cluster_v2.main'),
    'an RKE1 worker behind a cluster sync':
      rke1Servers + nodePool('apps', 'worker = true', 'rancher2_cluster_sync.wait.id') + SYNC,
    'an RKE1 pool of an unknown cluster': rke1Servers + nodePool('apps', 'worker = true', 'var.unset'),
    'RKE1 pools in another root': {
      files: { 'cluster/main.tf': rke1Servers, 'pools/main.tf': nodePool('apps', 'worker = true', '"c-abcde"') },
    },
    'an RKE1 cluster that an unread module is given': `${rke1Servers}module "pools" {\nsource = "acme/pools/rancher2"\nid = rancher2_cluster.main.id\n}`,
  },
});
