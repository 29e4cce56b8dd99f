import { familyOfAmiType, familyOfImageName, nodeFacts, type ImageFamily } from '../../../knowledge/eks/service.js';
import { block, code, defineRule, file, isEmpty, isSensitive, nameOf, textsIn, titleOf } from '../../../rules/index.js';
import type { Fault, Setting } from '../../../rules/index.js';
import { launchTemplate, nodeGroup, USES_TEMPLATE } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { TEMPLATE_GUIDE, templateUsed } from '../quirks/citations.js';
import { userDataOf } from '../quirks/user-data.js';

const GAP = '\0';
const NEVER_JOINS = 'The machines boot and never join the cluster.';
const HELP: Readonly<Record<ImageFamily, string>> = {
  AL2: 'Run `/etc/eks/bootstrap.sh` with the name of the cluster.',
  AL2023:
    "Give a `NodeConfig` for `nodeadm`, with the cluster's name, endpoint, certificate authority and service `cidr`.",
  Bottlerocket: "Give TOML with the cluster's name, endpoint and certificate under `[settings.kubernetes]`.",
  Windows: 'Run `Start-EKSBootstrap.ps1` between `<powershell>` tags.',
};

const example = (image: string) =>
  file(
    block(
      'data "aws_ssm_parameter" "image"',
      `name = "/aws/service/eks/optimized-ami/1.32/${image}/recommended/image_id"`,
    ),
    launchTemplate(
      'image_id = data.aws_ssm_parameter.image.insecure_value',
      'user_data = base64encode("#!/bin/bash\\n/etc/eks/bootstrap.sh shop")',
    ),
    nodeGroup(USES_TEMPLATE),
  );

export const bootstrapMismatch = defineRule({
  id: 'eks-bootstrap-mismatch',
  severity: 'error',
  summary: "A pool's user data must start the bootstrap that its image has, for its own cluster.",
  why:
    'Amazon Linux 2 has `bootstrap.sh`, Amazon Linux 2023 has `nodeadm`, and Bottlerocket reads TOML. On Amazon ' +
    'Linux 2023, `bootstrap.sh` only prints an error, so user data that is kept through an upgrade joins no node.',
  quiet:
    "For an image whose name is not one of AWS's, and when the user data also names the right bootstrap. Only a " +
    'warning when an unknown part may hold that, and when EKS picks the image and so adds a bootstrap of its own. ' +
    "The scripts of the EKS module are `eks-platform-mismatch`'s.",
  sources: [
    'https://github.com/awslabs/amazon-eks-ami/blob/main/templates/al2023/runtime/rootfs/etc/eks/bootstrap.sh',
    TEMPLATE_GUIDE,
  ],
  examples: { bad: example('amazon-linux-2023/x86_64/standard'), good: example('amazon-linux-2') },

  subjects: eks.pools,
  *check(pool) {
    const template = pool.template.peek;
    if (!template || template.madeBy) return;
    const userData = userDataOf(template);
    const script = textsIn(userData)
      .map((part) => part ?? GAP)
      .join('')
      .replace(/^\s*#(?!!).*$/gm, '');
    const fault =
      otherBootstrap(pool, userData, script) ??
      incomplete(pool, userData, script) ??
      otherCluster(pool, userData, script);
    if (fault) yield { ...fault, related: [...(fault.related ?? []), templateUsed(pool)] };
  },
});

const customFamilyOf = ({ customImage }: EksPool) => familyOfImageName(customImage.peek?.name ?? '');

function otherBootstrap(pool: EksPool, userData: Setting<string>, script: string): Fault | undefined {
  const isStock =
    pool.kind === 'managed' && pool.customImage.peek === undefined && pool.customImage.reason === undefined;
  const family = isStock ? familyOfAmiType(pool.amiType.peek ?? '') : customFamilyOf(pool);
  const meant = Object.entries(nodeFacts().bootstrapSigns).flatMap(([name, sign]) => (script.match(sign) ? name : []));
  if (
    !family ||
    family === 'Windows' ||
    !meant[0] ||
    (isStock ? family === 'AL2' || meant[0] !== 'AL2' : meant.includes(family))
  )
    return undefined;
  const isWhole = !script.includes(GAP) || script.startsWith('#!');
  return {
    clause: 'family',
    severity: isWhole && !isStock ? 'error' : 'warning',
    at: userData,
    related: [{ at: isStock ? pool.amiType : pool.customImage, note: 'This picks the image.' }],
    message: `${titleOf(pool)} has user data for ${meant[0]}, and an image of ${family}.`,
    consequence: isStock ? 'The script fails on that image, so the nodes lack what it was to set.' : NEVER_JOINS,
    help: isStock
      ? 'Remove the call of `bootstrap.sh`, and move its settings to the format of this image.'
      : HELP[family],
  };
}

function incomplete(pool: EksPool, userData: Setting<string>, script: string): Fault | undefined {
  const family = customFamilyOf(pool);
  if (!family) return undefined;
  const common = { severity: 'warning', at: userData, consequence: NEVER_JOINS, help: HELP[family] } as const;
  if (pool.kind === 'self-managed' && userData.reason === undefined && isEmpty(userData))
    return {
      ...common,
      clause: 'missing',
      message: `${titleOf(pool)} has no user data, so nothing joins its nodes to the cluster.`,
    };
  const hasUnknownLine = script.split('\n').some((line) => line.trim().startsWith(GAP));
  if (family !== 'AL2023' || !script.includes('apiServerEndpoint') || script.includes('cidr') || hasUnknownLine)
    return undefined;
  return {
    ...common,
    clause: 'cidr',
    message: `${titleOf(pool)} has a \`NodeConfig\` without the cluster's service \`cidr\`.`,
  };
}

function otherCluster(pool: EksPool, userData: Setting<string>, script: string): Fault | undefined {
  const { cluster } = pool;
  const named = /^\s*(?:sudo )?\/etc\/eks\/bootstrap\.sh +["']?(\w[\w-]*)["']?(?=\s|$)/m.exec(script)?.[1];
  if (named === undefined || cluster?.name.peek === undefined || cluster.name.value === named) return undefined;
  return {
    clause: 'cluster',
    severity: 'warning',
    at: userData,
    related: [{ at: cluster.name, note: 'This is the name of the cluster.' }],
    message: `${titleOf(pool)} is in cluster ${nameOf(cluster)}, and its user data joins ${isSensitive(userData) ? 'another' : code(named)}.`,
    consequence: NEVER_JOINS,
    help: 'Give `bootstrap.sh` the name of the cluster, by a reference.',
  };
}
