export const RULE = 'aks-windows-name-length';

const CLUSTER = `resource "azurerm_kubernetes_cluster" "main" {
  name       = "main"
  dns_prefix = "main"

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D4s_v5"
    node_count = 1
  }

  network_profile {
    network_plugin = "azure"
  }
}
`;

const windowsPool = (name, note) => ({
  'pools.tf': `resource "azurerm_kubernetes_cluster_node_pool" "windows" {
  kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
  name                  = "${name}"
  os_type               = "Windows"
  vm_size               = "Standard_D4s_v5"
  node_count            = 1
}
# ${note}
`,
});

export const BASE = { 'cluster.tf': CLUSTER };
export const sound = (note = '') => windowsPool('win', note);
export const faulty = (note = '') => windowsPool('windows2022', note);
