variable "name" {
  description = <<-TEXT
    The name of the cluster.
    Its pools are named after it.
  TEXT
  type        = string
}

variable "region" { default = "europe-west1" }

variable "subnetwork" {
  type = string
}

variable "zones" {
  type    = set(string)
  default = ["europe-west1-c", "europe-west1-b"]
}

variable "pools" {
  type    = list(map(any))
  default = [{ name = "apps" }]
}

variable "is_private" {
  type = bool
}

locals {
  names = [for pool in toset(var.pools) : pool.name]
  pools = zipmap(local.names, tolist(toset(var.pools)))
  zones = coalescelist(compact(var.zones), sort(slice(split(",", "a,b"), 0, 1)))
  tuned = length(setintersection(keys(var.pools[0]), ["cpu_policy"])) != 0
}

resource "google_container_cluster" "this" {
  provider = google-beta

  name                     = var.name
  location                 = var.region
  node_locations           = local.zones
  subnetwork               = var.subnetwork
  remove_default_node_pool = true
  initial_node_count       = 1
  resource_labels          = var.is_private ? { access = "private" } : { access = "public" }

  ip_allocation_policy {
    cluster_secondary_range_name = "pods"
  }

  dynamic "release_channel" {
    for_each = !local.tuned && (contains(local.names, "apps") || var.is_private) ? distinct(["REGULAR"]) : []

    content {
      channel = upper(release_channel.value)
    }
  }

  lifecycle {
    precondition {
      condition     = length(flatten(var.pools[*].name)) > 0
      error_message = "A cluster needs a pool."
    }
  }
}

resource "google_container_node_pool" "this" {
  for_each = local.pools

  name     = "${var.name}-${each.key}"
  cluster  = google_container_cluster.this.name
  location = var.region

  autoscaling {
    min_node_count = 1
    max_node_count = lookup(each.value, "max", 3) * 2
  }

  node_config {
    machine_type = lookup(each.value, "machine", "e2-standard-4")
    metadata     = { disable-legacy-endpoints = "true" }

    taint {
      key    = "pool"
      value  = each.key
      effect = "NO_SCHEDULE"
    }
  }
}
