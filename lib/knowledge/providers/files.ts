// The files that are generated from provider binaries, by resource type.
import { knowledge } from '../file.js';
import type { ArgumentFacts, ChangeFacts, ProviderHistory } from './facts.js';

type Arguments = ProviderHistory<ArgumentFacts>;
type Changes = ProviderHistory<ChangeFacts>;

export const ARGUMENTS: Readonly<Record<string, () => Arguments>> = {
  aws_autoscaling_group: knowledge<Arguments>('providers/arguments/aws_autoscaling_group'),
  aws_eks_cluster: knowledge<Arguments>('providers/arguments/aws_eks_cluster'),
  aws_eks_node_group: knowledge<Arguments>('providers/arguments/aws_eks_node_group'),
  aws_launch_template: knowledge<Arguments>('providers/arguments/aws_launch_template'),
  azurerm_kubernetes_cluster: knowledge<Arguments>('providers/arguments/azurerm_kubernetes_cluster'),
  azurerm_kubernetes_cluster_node_pool: knowledge<Arguments>(
    'providers/arguments/azurerm_kubernetes_cluster_node_pool',
  ),
  google_container_cluster: knowledge<Arguments>('providers/arguments/google_container_cluster'),
  google_container_node_pool: knowledge<Arguments>('providers/arguments/google_container_node_pool'),
  rancher2_cluster: knowledge<Arguments>('providers/arguments/rancher2_cluster'),
  rancher2_cluster_v2: knowledge<Arguments>('providers/arguments/rancher2_cluster_v2'),
  rancher2_machine_config_v2: knowledge<Arguments>('providers/arguments/rancher2_machine_config_v2'),
  rancher2_node_pool: knowledge<Arguments>('providers/arguments/rancher2_node_pool'),
};

export const CHANGES: Readonly<Record<string, () => Changes>> = {
  aws_autoscaling_group: knowledge<Changes>('providers/changes/aws_autoscaling_group'),
  aws_eks_cluster: knowledge<Changes>('providers/changes/aws_eks_cluster'),
  aws_eks_node_group: knowledge<Changes>('providers/changes/aws_eks_node_group'),
  azurerm_kubernetes_cluster: knowledge<Changes>('providers/changes/azurerm_kubernetes_cluster'),
  azurerm_kubernetes_cluster_node_pool: knowledge<Changes>('providers/changes/azurerm_kubernetes_cluster_node_pool'),
  google_container_cluster: knowledge<Changes>('providers/changes/google_container_cluster'),
  google_container_node_pool: knowledge<Changes>('providers/changes/google_container_node_pool'),
  rancher2_cluster: knowledge<Changes>('providers/changes/rancher2_cluster'),
  rancher2_cluster_v2: knowledge<Changes>('providers/changes/rancher2_cluster_v2'),
  rancher2_machine_config_v2: knowledge<Changes>('providers/changes/rancher2_machine_config_v2'),
  rancher2_node_pool: knowledge<Changes>('providers/changes/rancher2_node_pool'),
};
