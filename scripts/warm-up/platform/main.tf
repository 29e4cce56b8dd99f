terraform {
  backend "azurerm" {
    key = "platform.tfstate"
  }

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.30" }
  }
}

variable "stage" {
  type = string

  validation {
    condition     = can(regex("^[a-z]+(-\\w+)?$", var.stage))
    error_message = "A stage is a word in lower case."
  }
}

variable "pools" {
  type = any
}

module "aks" {
  source = "../modules/pools"

  stage = var.stage
  pools = var.pools
}
