variable "name" {
  default = "tools"
}

module "cluster" {
  source = "git::https://github.com/example/terraform-cluster.git?ref=v1.2.0"

  name = var.name
}
