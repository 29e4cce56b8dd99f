- id: poolguard
  name: poolguard
  description: Catches Windows and Linux node-pool mistakes in Terraform.
  language: node
  entry: poolguard check
  # A pool's values may come from any of these, and roots are judged whole.
  files: \.(tf|tofu|tfvars|hcl|json|ya?ml|tftpl|tpl|ps1)$
  pass_filenames: false
  require_serial: true
