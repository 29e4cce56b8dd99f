import type { FactsOf } from '../../model/index.js';
import { mayBeSet, type Resource, type Resources } from '../../resources/index.js';
import { CLUSTER_TYPE, type AksCluster } from './model.js';
import { azapiClusters } from './modules/azapi.js';
import { azurermOf } from './quirks/providers.js';

export const clusterResources = (root: Resources): Resource[] => [...root.ofType(CLUSTER_TYPE), ...azapiClusters(root)];

export function clusterFacts(resource: Resource): FactsOf<AksCluster> {
  const { fields, root } = resource;
  const azurerm = azurermOf(resource);
  return {
    azurerm,
    name: fields.string('name'),
    version: fields.string('kubernetes_version'),
    otherNodes() {
      const isManual = fields.string('node_provisioning_profile.mode').or('Manual').peek === 'Manual';
      const hasVirtualNodes = mayBeSet(fields.block('aci_connector_linux').presence);
      // Older providers cannot turn auto-provisioning on, so teams patch it in through azapi.
      const isPatched = () => azurerm && root.mentions(/nodeProvisioningProfile/);
      return !isManual || hasVirtualNodes || isPatched() ? 'possible' : 'none';
    },
    mayHaveUpgraded() {
      const channel = fields.string('automatic_upgrade_channel').orElse(fields.string('automatic_channel_upgrade'));
      return (
        resource.ignores('kubernetes_version') || channel.isUnknown || /^(stable|rapid)$/i.test(channel.value ?? '')
      );
    },
  };
}
