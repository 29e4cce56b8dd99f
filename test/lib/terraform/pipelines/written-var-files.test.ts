import { expect, test } from 'vitest';
import { reportOn } from '../../../support/check.js';
import { namedByVariable } from '../../../support/terraform.js';

const FAULTY = namedByVariable('default = "windows1"');

/** By root, the severity of a fault in a default. */
async function severitiesWith(line, more = {}) {
  const workflow = `on: push
jobs:
  deploy:
    steps:
      - working-directory: infra
        run: |
          ${line}
          terraform apply
`;
  const files = { 'infra/main.tf': FAULTY, 'other/main.tf': FAULTY, '.github/workflows/deploy.yml': workflow, ...more };
  const { findings } = await reportOn(files);
  return Object.fromEntries(findings.map(({ root, severity }) => [root, severity]));
}

test.each([
  'aws s3 cp s3://values/prod.tfvars prod.auto.tfvars',
  'az storage blob download --name prod --file ./terraform.tfvars',
  'echo "$VALUES" > terraform.tfvars.json',
  'curl -o ${STAGE}.auto.tfvars "$URL"',
])('a default is in doubt in the root where a workflow runs: %s', async (line) => {
  expect(await severitiesWith(line)).toEqual({ infra: 'warning', other: 'error' });
});

test.each([
  ['secrets', 'echo "$VALUES" > secrets.auto.tfvars'],
  ['a comment', '# echo "$VALUES" > terraform.tfvars'],
  ['a file that is only read', 'grep name terraform.tfvars'],
  ['a file that is read into another', 'echo "name=$(jq -r .name terraform.tfvars.json)" >> $GITHUB_OUTPUT'],
  ['a var file that is passed', 'tflint 2>&1 --var-file=../envs/terraform.tfvars'],
  ['a file that Terraform does not load', 'echo "$VALUES" > terraform.tfvars.bak'],
  ["a copy of the repository's own var file", 'cp envs/prod.tfvars terraform.tfvars', { 'infra/envs/prod.tfvars': '' }],
])('a default is not in doubt for %s', async (_, line, more) => {
  expect(await severitiesWith(line, more)).toEqual({ infra: 'error', other: 'error' });
});

test('a Makefile whose runs cannot be followed puts the roots under it in doubt', async () => {
  const files = { 'infra/Makefile': 'values:\n\tsops -d values.enc > prod.auto.tfvars\n' };
  expect(await severitiesWith('', files)).toEqual({ infra: 'warning', other: 'error' });
});
