import { block, defineRule, file, titleOf } from '../../../rules/index.js';
import { launchTemplate, USES_TEMPLATE } from '../examples.js';
import { eks } from '../index.js';
import { moduleIssue, templateUsed } from '../quirks/citations.js';

const example = (count: number) =>
  file(
    block('data "aws_ami" "node"', `count = ${count}`, 'owners = ["amazon"]'),
    launchTemplate('image_id = join("", data.aws_ami.node[*].id)'),
    block(
      'resource "aws_autoscaling_group" "app"',
      USES_TEMPLATE,
      block('tag', 'key = "kubernetes.io/cluster/shop"', 'value = "owned"'),
    ),
  );

export const blankImage = defineRule({
  id: 'eks-blank-image',
  severity: 'error',
  summary: "A self-managed pool's launch template or launch configuration must have an image.",
  why:
    'A lookup that is switched off by `count = 0` and read through `join`, `concat` or `try` gives an empty string. ' +
    'The plan takes that as an image id, and AWS refuses it at apply.',
  quiet:
    'For managed pools, where a blank image leaves the choice to EKS; for a pool that can have no nodes; and when a ' +
    'mixed instances policy names other templates.',
  sources: [moduleIssue(1410)],
  examples: { bad: example(0), good: example(1) },

  subjects: eks.pools,
  *check(pool) {
    const template = pool.kind === 'self-managed' ? pool.template.value : undefined;
    const imageId = template && !template.madeBy ? template.fields.string('image_id') : undefined;
    if (!imageId || pool.customImage.value || imageId.value !== '' || pool.maxCount.value === 0) return;
    yield {
      at: imageId,
      related: [templateUsed(pool)],
      message: `${titleOf(pool)} gets an empty \`image_id\`.`,
      consequence: 'The plan passes, and apply fails on the launch configuration or the scaling group.',
      help: "See that the image is looked up whenever a pool uses it: the lookup's `count` must follow the same condition, with the same defaults, as the choice of image.",
      supersedes: ['eks-ami-architecture', 'eks-ami-kubernetes-version'],
    };
  },
});
