variable "is_private" {
  type = bool
}

variable "host" {
  type = string
}

variable "max" {
  default = 50
}

resource "google_compute_subnetwork" "nodes" {
  name          = "nodes"
  ip_cidr_range = "10.0.0.0/24"

  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = cidrsubnet("10.64.0.0/12", 8, 1)
  }
}

module "cluster" {
  source = "../modules/gke-cluster"
  count  = 1

  name       = "shop"
  subnetwork = google_compute_subnetwork.nodes.name
  is_private = var.is_private
  pools      = [{ name = "apps", max = var.max }, { name = "batch", max = 2 }]
}

provider "kubernetes" {
  host = "https://${var.host}"
}

resource "kubernetes_deployment_v1" "web" {
  metadata {
    name = trimspace(file("${path.module}/name.txt"))
  }

  spec {
    template {
      spec {
        node_selector = { "kubernetes.io/os" = "linux" }

        container {
          name  = "web"
          image = "nginx:1.27"
        }
      }
    }
  }
}

resource "kubernetes_manifest" "settings" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "settings" } }
}
