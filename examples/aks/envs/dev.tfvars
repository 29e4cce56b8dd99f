stage             = "dev"
windows_pool_name = "win"
