// Azure ignores the case of a size's name. A size that matches nothing here is one that we know nothing about.

/** A `p` first among the feature letters. https://learn.microsoft.com/azure/aks/use-arm64-vms */
const ARM_SIZE = /^(Standard_[BDE]\d+)p([a-z]*_v\d+)$/i;

/**
 * The D, E and F families from v6 on, with or without a constrained core count.
 * https://learn.microsoft.com/azure/virtual-machines/generation-2, and each series' page under /sizes/.
 */
const GENERATION_2_ONLY = /^Standard_[DEF]\d+(-\d+)?[a-z]*_v([6-9]|[1-9]\d)$/i;

export const isArmSize = (size: string): boolean => ARM_SIZE.test(size);

/** The x86 size of the same shape. */
export const withoutArm = (size: string): string => size.replace(ARM_SIZE, '$1$2');

export const bootsOnlyGeneration2 = (size: string): boolean => GENERATION_2_ONLY.test(size) && !isArmSize(size);
