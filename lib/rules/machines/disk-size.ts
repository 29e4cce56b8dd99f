import { machineLimitsOn, type DiskSizes } from '../../knowledge/machines/limits.js';
import { code, defineRule, titleOf, type Pool } from '../index.js';
import { eksPool } from './examples.js';
import { cloudPools, unlessIgnored } from './subjects.js';

/** Most providers check the sign themselves, so the plan may not pass. */
const NEGATIVE = 'No disk has a negative size, so the provider or the cloud refuses the pool.';

export const diskSizeOutOfRange = defineRule({
  id: 'disk-size-out-of-range',
  severity: 'error',
  summary: "A pool's boot disk must hold its image, and be within the platform's limit.",
  why: 'AKS takes 30 to 2,048 GiB, the Amazon Linux images of EKS need 20 GiB, and GKE takes no less than 10 GB. Other sizes fail when the machines are made.',
  quiet:
    'For a size of 0, which asks for the default, and with a custom or Bottlerocket image. Windows on EKS is left to `eks-windows-root-volume`. It only warns under `ignore_changes`, and for 10 to 19 GB on GKE, which leave pods almost no room or fit only older images.',
  sources: [
    'https://github.com/cilium/cilium/pull/43051',
    'https://github.com/pulumi/pulumi-azure-native/issues/663',
    'https://github.com/GoogleCloudPlatform/magic-modules/pull/13788',
  ],
  examples: { bad: eksPool('disk_size = 10'), good: eksPool('disk_size = 20') },

  subjects: cloudPools,
  *check(pool, context) {
    const { size } = pool.disk;
    // Few sizes are out of range, so an unknown one is not worth a line in every report.
    const gib = size.peek && size.value;
    if (!gib) return;
    const row = machineLimitsOn(pool.platform).diskSizes?.find(
      (one) => (gib < (one.least ?? 0) || gib > (one.most ?? Infinity)) && appliesTo(pool, one),
    );
    if (!row) return;
    const isSmall = gib < (row.least ?? 0);
    const limit = (isSmall ? row.least : row.most) ?? 0;
    const flaw = row.flaw ?? `${isSmall ? 'below the least' : 'above the most'} that it can have, ${limit} GiB`;
    const argument = code(size.name ?? 'size');
    yield {
      severity: unlessIgnored(row.severity, pool, context),
      at: size,
      message: `${titleOf(pool)} has a boot disk of ${gib} GiB in ${argument}, ${flaw}.`,
      consequence: gib < 0 ? NEGATIVE : row.consequence,
      help: `Set ${argument} to ${limit} or ${isSmall ? 'more' : 'less'}.`,
    };
  },
});

function appliesTo({ resource, image, customImage }: Pool, { types, images }: DiskSizes): boolean {
  if (types && !types.includes(resource.type)) return false;
  return !images || (customImage?.isAbsent !== false && !image.isUnknown && new RegExp(images).test(image.value ?? ''));
}
