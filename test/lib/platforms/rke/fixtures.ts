import { lockFile } from '../../../support/check.js';

export const cluster = (body) => `
variable "unset" {}
resource "rke_cluster" "main" {
  ${body}
}
`;

export const version = (text) => `kubernetes_version = "${text}"\n`;

export const locked = (release, body) => ({ files: { 'main.tf': cluster(body), ...lockFile('rancher/rke', release) } });

export const requiring = (constraint, body) => ({
  files: `${cluster(body)}
terraform {
  required_providers {
    rke = { source = "rancher/rke", version = "${constraint}" }
  }
}
`,
});
