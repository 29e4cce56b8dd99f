stage = "prod"

pools = {
  apps = { max = 3 }
  win  = { os = "Windows", max = 2 }
}
