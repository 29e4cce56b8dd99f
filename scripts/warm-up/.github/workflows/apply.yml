on: [push]
jobs:
  apply:
    runs-on: ubuntu-latest
    steps:
      - run: |
          terraform -chdir=gke apply -var "region=europe-west4"
