terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 2.70" }
  }
}

variable "stage" {
  type = string
}

variable "windows_pool_name" {
  type = string
}

locals {
  pools = [
    { name = "api", os = "Linux", taints = [] },
    { name = var.windows_pool_name, os = "Windows", taints = ["os=windows:NoSchedule"] },
  ]
}

resource "azurerm_kubernetes_cluster" "billing" {
  name                = "billing-${var.stage}"
  location            = "northeurope"
  resource_group_name = "billing-${var.stage}"
  dns_prefix          = "billing-${var.stage}"

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v3"
    node_count = 3
  }

  network_profile {
    network_plugin = "azure"
  }

  identity {
    type = "SystemAssigned"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "extra" {
  for_each = { for pool in local.pools : lower(pool.os) => pool }

  kubernetes_cluster_id = azurerm_kubernetes_cluster.billing.id
  name                  = each.value.name
  os_type               = each.value.os
  node_taints           = each.value.taints
  vm_size               = "Standard_D4s_v3"
  node_count            = 2
}
