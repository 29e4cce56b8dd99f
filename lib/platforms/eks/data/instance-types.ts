import type { Architecture } from '../../../rules/common/wrong-architecture.js';

/** What EKS gives a managed group that names none. */
export const DEFAULT_MANAGED_INSTANCE_TYPE = 't3.medium';

/**
 * A `g` straight after the generation means Graviton. Macs and Grace machines follow no such rule.
 * https://docs.aws.amazon.com/ec2/latest/instancetypes/instance-type-names.html
 */
export function architectureOf(instanceType: string): Architecture | undefined {
  const family = /^([a-z]+\d+[a-z]*(?:-flex)?)\.(?:nano|micro|small|medium|\d*x?large|metal[\w-]*)$/.exec(
    instanceType,
  )?.[1];
  if (!family || family.startsWith('mac')) return undefined;
  return family === 'a1' || /^[a-z]+\d+g/.test(family) ? 'Arm' : 'x86';
}

/** https://github.com/aws/aws-cdk/blob/main/packages/aws-cdk-lib/aws-eks/lib/managed-nodegroup.ts */
export const isUnfitForWindows = (instanceType: string): boolean =>
  /^(c3|c4|d2|i2|r3|m4)\./.test(instanceType) && instanceType !== 'm4.16xlarge';
