terraform {
  required_providers {
    rancher2 = { source = "rancher/rancher2", version = "~> 8.0" }
  }
}

locals {
  machines = {
    base   = { template = "/dc1/vm/templates/ubuntu-2404", is_server = true }
    legacy = { template = "/dc1/vm/templates/win2022-core", is_server = false }
  }
}

resource "rancher2_machine_config_v2" "machine" {
  for_each      = local.machines
  generate_name = each.key

  vsphere_config {
    creation_type = "template"
    clone_from    = each.value.template
  }
}

resource "rancher2_cluster_v2" "factory" {
  name               = "factory"
  kubernetes_version = "v1.32.5+rke2r1"

  rke_config {
    dynamic "machine_pools" {
      for_each = local.machines

      content {
        name               = machine_pools.key
        quantity           = 3
        worker_role        = true
        etcd_role          = machine_pools.value.is_server
        control_plane_role = machine_pools.value.is_server

        machine_config {
          kind = rancher2_machine_config_v2.machine[machine_pools.key].kind
          name = rancher2_machine_config_v2.machine[machine_pools.key].name
        }
      }
    }
  }
}
