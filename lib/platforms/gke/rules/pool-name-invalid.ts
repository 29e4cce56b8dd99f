import { flavourOf } from '../../../knowledge/gke/module.js';
import { gkeNodes } from '../../../knowledge/gke/nodes.js';
import { UNIQUE_ID_LENGTH } from '../../../knowledge/names.js';
import {
  defineRule,
  file,
  found,
  mayBeSet,
  nameFlaw,
  nameRequirement,
  poolNames,
  refusedAtApply,
  titleOf,
} from '../../../rules/index.js';
import type { Fault, NameSuffix } from '../../../rules/index.js';
import { cluster, pool } from '../examples.js';
import type { GkePool } from '../model.js';
import { declaredPools } from '../quirks/windows.js';

function suffixOf({ resource }: GkePool): NameSuffix | undefined {
  const { module, shortUniqueId } = gkeNodes().nameSuffixes;
  if (!resource.parent && flavourOf(resource.madeBy?.call).isUpdateVariant)
    return { generated: module, by: 'the module' };
  if (mayBeSet(resource.fields.string('name'))) return undefined;
  const mayShorten = !resource.provider.never(shortUniqueId.releases);
  return { generated: mayShorten ? shortUniqueId.length : UNIQUE_ID_LENGTH, by: 'the provider' };
}

// A cluster may have lost its default pool since it was created, which frees the name.
const { duplicateName } = poolNames<GkePool>(
  (one) =>
    one.isCertain &&
    one.cluster?.isCertain !== false &&
    ['separate', 'inline'].includes(one.form) &&
    one.lifetime !== 'passing' &&
    !suffixOf(one),
);

function malformed(one: GkePool): Fault | undefined {
  const suffix = suffixOf(one);
  // The provider makes up a name for an empty one.
  const flaw = one.name.peek !== '' && nameFlaw(one.name, 'gke pool', suffix);
  if (!flaw) return undefined;
  return {
    clause: 'name',
    at: one.name,
    message: `${titleOf(one)} has a name that ${flaw}.`,
    consequence: refusedAtApply(one),
    help: `Use ${nameRequirement('gke pool', suffix)}.`,
  };
}

export const gkePoolNameInvalid = defineRule({
  id: 'gke-pool-name-invalid',
  severity: 'error',
  summary: 'A pool name is up to 40 lower-case letters, digits and hyphens, and is unique in its cluster.',
  why: 'The provider does not check the name, so GKE refuses it only at apply, after the cluster is built. It must start with a letter and not end in a hyphen. What the provider adds to a `name_prefix` counts, and so does the suffix of an update variant of the registry module.',
  quiet:
    'On a partly unknown name whose known parts fit, and on equal names in different clusters or with generated suffixes.',
  sources: [
    'https://github.com/hashicorp/terraform-provider-google/issues/3411',
    'https://github.com/hashicorp/terraform-provider-google/issues/17504',
  ],
  examples: { bad: file(cluster(), pool('batch_jobs')), good: file(cluster(), pool('batch-jobs')) },

  subjects: declaredPools,
  check: (one) => found(malformed(one) ?? duplicateName(one, 'duplicate')),
});
