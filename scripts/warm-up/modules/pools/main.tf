variable "stage" {
  type = string
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "pools" {
  type = map(object({
    os     = optional(string, "Linux")
    max    = number
    labels = optional(map(string), {})
  }))
}

resource "azurerm_kubernetes_cluster" "this" {
  name               = format("aks-%s", var.stage)
  kubernetes_version = "1.33"

  default_node_pool {
    name    = "system"
    vm_size = "Standard_D2s_v5"
  }

  dynamic "network_profile" {
    for_each = length(var.pools) > 0 ? ["azure"] : []

    content {
      network_plugin = network_profile.value
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  for_each = var.pools

  kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id
  name                  = lower(each.key)
  os_type               = each.value.os
  vm_size               = try(each.value.size, lookup(var.tags, "size", "Standard_D4s_v5"))
  auto_scaling_enabled  = true
  min_count             = 1
  max_count             = coalesce(each.value.max, 3)
  node_labels           = merge({ stage = var.stage }, each.value.labels)
  node_taints           = each.value.os == "Windows" ? concat(["os=windows:NoSchedule"], []) : []
}
