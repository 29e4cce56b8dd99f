// What the `when` of a row in knowledge/aks/replacements.json can name.
import { aksFacts } from '../../../knowledge/aks/service.js';
import type { ArgumentChange, Conditions } from '../../../model/index.js';
import { mayBeSet, textsIn, type Resource } from '../../../resources/index.js';

function movesToOverlay({ was, is, after }: ArgumentChange): boolean {
  const mode = after.fields.string('network_profile.network_plugin_mode');
  const mayBeOverlay = mode.reason !== undefined || mode.peek?.toLowerCase() === 'overlay';
  return was === 'kubenet' && is === 'azure' && mayBeOverlay && !after.provider.never('>= 4.66');
}

const outboundNat = ({ fields }: Resource) =>
  fields.block('windows_profile').presence.peek
    ? fields.bool('windows_profile.outbound_nat_enabled').or(true).peek
    : 'no block';

/** AKS has put its taint on a Spot pool already, so writing that out changes nothing. */
const otherTaints = ({ fields }: Resource): string =>
  JSON.stringify(textsIn(fields.value('node_taints')).filter((taint) => taint !== aksFacts().spotTaint));

export const CONDITIONS: Conditions = {
  removed: ({ after, path }) => !mayBeSet(after.fields.value(path)),
  // A rotation that failed half way leaves the pool under this name, and the provider finishes it.
  'not-from-temporary-name': ({ was, after }) => after.fields.string('temporary_name_for_rotation').peek !== was,
  'not-to-overlay': (change) => !movesToOverlay(change),
  'outbound-nat-differs': ({ before, after }) => outboundNat(before) !== outboundNat(after),
  'more-than-spot-taint': ({ before, after }) => otherTaints(before) !== otherTaints(after),
  // The provider forces a new pool when such a value goes, since AKS cannot unset it.
  unset: ({ was, is }) => !['', '0'].includes(was) && ['', '0'].includes(is),
};
