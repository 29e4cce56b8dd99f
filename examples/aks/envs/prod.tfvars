stage             = "prod"
windows_pool_name = "windows1"
