// The functions of hashicorp/kubernetes that turn YAML into what `kubernetes_manifest` takes.
import { isMapping, tupleValue, type Value } from '../values/value.js';
import { type Builtins, type Call, undecided } from './call.js';
import { decodeYamlDocuments } from './yaml.js';

/** The provider skips empty documents. */
function manifestsIn(call: Call): Value[] {
  const text = call.text(0);
  const documents = decodeYamlDocuments(text, call.span, call.context.scope);
  if (!documents) return undecided(text.kind === 'unknown' ? text : 'its YAML cannot be read');
  return documents.filter((one) => one.kind !== 'null' && !(isMapping(one) && one.entries.size === 0));
}

export const kubernetesFunctions: Builtins = {
  'provider::kubernetes::manifest_decode': {
    takes: 1,
    run(call) {
      const [manifest, surplus] = manifestsIn(call);
      return manifest && !surplus ? manifest : undecided('its YAML is not one manifest');
    },
  },
  'provider::kubernetes::manifest_decode_multi': { takes: 1, run: (call) => tupleValue(manifestsIn(call)) },
};
