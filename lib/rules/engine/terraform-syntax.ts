import type { RuleInfo } from '../info.js';

export const terraformSyntax: RuleInfo = {
  id: 'terraform-syntax',
  severity: 'error',
  summary: 'A Terraform file must be valid HCL.',
  why: 'Terraform refuses the whole configuration before it plans anything, and no pool in the file can be checked.',
  quiet:
    "When HashiCorp's own parser accepts the file: if only poolguard's reader fails, the file is listed as not checked. " +
    'So are a sample var file, and a scaffolding template (`{{`, `{%`, `<%`, `#{`) that no root calls.',
  sources: ['https://developer.hashicorp.com/terraform/language/syntax/configuration'],
  examples: { bad: 'locals {\n  nodes = = 3\n}\n', good: 'locals {\n  nodes = 3\n}\n' },
};
