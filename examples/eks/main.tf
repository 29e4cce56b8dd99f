variable "network" {
  type = object({ vpc_id = string, subnet_ids = list(string) })
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "16.2.0"

  cluster_name    = "reports"
  cluster_version = "1.19"
  vpc_id          = var.network.vpc_id
  subnets         = var.network.subnet_ids

  workers_group_defaults = {
    platform           = "windows"
    instance_type      = "m5.2xlarge"
    kubelet_extra_args = "--register-with-taints=os=windows:NoSchedule"
  }

  worker_groups = [
    { name = "coredns", platform = "linux", kubelet_extra_args = "" },
    { name = "renderer", asg_max_size = 6 },
  ]
}
