import {
  block,
  code,
  countOutsideBounds,
  defineRule,
  file,
  found,
  ifKnown,
  minimumAboveMaximum,
  titleOf,
  type Fault,
} from '../../../rules/index.js';
import { nodeGroup } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { moduleIssue } from '../quirks/citations.js';

const example = (desired: number) =>
  file(nodeGroup(block('scaling_config', 'min_size = 2', `desired_size = ${desired}`, 'max_size = 5')));

export const eksScalingBounds = defineRule({
  id: 'eks-scaling-bounds',
  severity: 'error',
  summary: "A pool's desired size must lie between its minimum and its maximum.",
  why:
    "AWS checks the three sizes at apply. The EKS module's defaults count, so `min_size = 2` alone is above the " +
    'desired size of 1. And where changes to the desired size are ignored, as they always are in the module, raising ' +
    'the minimum of a managed pool above its present size fails however the desired size is edited. ' +
    'A managed pool may not update more nodes at once than its maximum.',
  quiet:
    'Only a warning about the desired size of an existing pool that ignores changes to it, since an autoscaler may ' +
    'have resized the pool.',
  sources: [
    moduleIssue(2508),
    moduleIssue(944),
    moduleIssue(3521),
    'https://github.com/hashicorp/terraform-provider-aws/issues/26535',
  ],
  examples: { bad: example(1), good: example(2) },

  subjects: eks.pools,
  check(pool, { before, isAdded }) {
    const isManaged = pool.kind === 'managed';
    const ignores = (name: string) => pool.resource.ignores(isManaged ? `scaling_config.${name}` : name);
    const ignoresCount = ignores(isManaged ? 'desired_size' : 'desired_capacity');
    const sendsBounds = isAdded || !(ignores('min_size') || ignores('max_size'));
    const sendsCount = isAdded || !ignoresCount;

    const isRaisable = before && isManaged && sendsBounds && !sendsCount;
    // The provider creates a scaling group without a desired size of zero, and sends that only as an update.
    const omitsCount = !isManaged && ignoresCount && pool.count.peek === 0;
    return found(
      minimumAboveMaximum(pool, { isSent: sendsBounds }) ??
        (isRaisable ? raisedMinimum(pool, before) : undefined) ??
        (omitsCount ? undefined : countOutsideBounds(pool, sendsBounds && sendsCount)),
      isManaged
        ? tooManyUnavailable(pool, sendsBounds && (isAdded || !pool.resource.ignores('update_config')))
        : undefined,
    );
  },
});

function tooManyUnavailable(pool: EksPool, isSent: boolean): Fault | undefined {
  const unavailable = pool.resource.fields.number('update_config.max_unavailable');
  if ((ifKnown(unavailable) ?? 0) <= 1) return undefined;
  const fault = minimumAboveMaximum(pool, { min: unavailable, isSent });
  const help = 'Keep it at or below the maximum size, or use `max_unavailable_percentage`.';
  return fault && { ...fault, clause: 'unavailable', help };
}

function raisedMinimum(pool: EksPool, before: EksPool): Fault | undefined {
  const [minimum, oldMinimum] = [pool.minCount.value, before.minCount.value];
  if (minimum === undefined || oldMinimum === undefined || minimum <= oldMinimum) return undefined;
  const oldCount = (pool.resource.fate?.live.number('scaling_config.desired_size') ?? before.count).value;
  if (oldCount === undefined || minimum <= oldCount || pool.disruptionsSince(before).length > 0) return undefined;
  return {
    clause: 'raised',
    restsOn: 'base',
    severity: 'warning',
    at: pool.minCount,
    message: `${titleOf(pool)} raises ${code(pool.minCount.name ?? 'min_size')} to ${minimum}, above the desired size of ${oldCount} that it had, and changes to the desired size are ignored.`,
    consequence: `Unless an autoscaler has already grown the pool, apply fails with \`Minimum capacity ${minimum} can't be greater than desired size\`.`,
    help: `First grow the pool to ${minimum} outside Terraform, as with \`aws eks update-nodegroup-config\`.`,
  };
}
