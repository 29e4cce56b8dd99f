variable "region" {
  type = string
}

module "network" {
  source  = "terraform-google-modules/network/google"
  version = "~> 11.0"
}

module "gke" {
  source  = "terraform-google-modules/kubernetes-engine/google"
  version = "~> 37.0"

  name       = "main"
  region     = var.region
  subnetwork = module.network.subnets_names[0]
  node_pools = [{ name = "apps", machine_type = "n2-standard-4", max_count = 5 }]
}
