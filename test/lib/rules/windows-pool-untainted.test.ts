import { windowsPoolUntainted } from '../../../lib/rules/windows-pool-untainted.js';
import { testRule } from '../../support/rule.js';

const aks = (more) => `resource "azurerm_kubernetes_cluster_node_pool" "win" {\n name = "win"\n ${more}\n}\n`;
const eks = (more = '') =>
  `resource "aws_eks_node_group" "win" {\n ami_type = "WINDOWS_CORE_2022_x86_64"\n ${more}\n}\n`;

testRule(windowsPoolUntainted, {
  fails: {
    'an AKS pool': { files: aks('os_type = "Windows"'), at: 'resource', says: 'node_taints' },
    'a taint that only prefers': {
      files: aks('os_type = "Windows"\nnode_taints = ["os=windows:PreferNoSchedule"]'),
      at: 'resource',
    },
    'an EKS group': { files: eks(), at: 'resource', says: 'NO_SCHEDULE' },
  },
  quiet: {
    'a Linux pool': aks(''),
    'a taint': eks('taint {\n key = "os"\n value = "windows"\n effect = "NO_SCHEDULE"\n}'),
    'unknown taints': aks('os_type = "Windows"\nnode_taints = var.taints'),
    GKE: 'resource "google_container_node_pool" "win" {\n node_config {\n image_type = "WINDOWS_LTSC_CONTAINERD"\n}\n}\n',
  },
});
