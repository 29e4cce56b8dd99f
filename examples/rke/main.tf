terraform {
  required_providers {
    rke = { source = "rancher/rke", version = "1.0.1" }
  }
}

locals {
  kubernetes = "v1.17.9"
}

resource "rke_cluster" "lab" {
  kubernetes_version = "${local.kubernetes}-rancher1-1"

  system_images {
    kubernetes = "rancher/hyperkube:${local.kubernetes}-rancher1"
  }

  nodes {
    address = "198.51.100.7"
    user    = "rke"
    role    = ["controlplane", "etcd", "worker"]
  }
}
