const GKE = 'https://docs.cloud.google.com/kubernetes-engine/docs';
const PROVIDER = 'https://registry.terraform.io/providers/hashicorp/google/latest/docs';
const MODULE = 'https://github.com/terraform-google-modules/terraform-google-kubernetes-engine';

/** The pages that the rules cite. */
export const SOURCES = {
  creatingWindowsPools: `${GKE}/how-to/creating-a-cluster-windows`,
  windowsLimits: `${GKE}/concepts/windows-server-gke#limitations`,
  nodeImages: `${GKE}/concepts/node-images`,
  semiAnnualChannel: `${GKE}/archive/windows-server-sac`,
  arm: `${GKE}/concepts/arm-on-gke`,
  nodeSystemConfig: `${GKE}/how-to/node-system-config`,
  clusterResource: `${PROVIDER}/resources/container_cluster`,
  provider5Upgrade: `${PROVIDER}/guides/version_5_upgrade`,
  moduleCluster: `${MODULE}/blob/v44.2.0/cluster.tf`,
  moduleDockerImages: `${MODULE}/pull/1449`,
  modulePoolOrder: `${MODULE}/issues/858`,
} as const;
