// The documents of plain YAML files as resources, so that rules and findings take them as they take a manifest.
import type { Block } from '../hcl/ast.js';
import type { Deployment } from '../terraform/deployment.js';
import { Instance } from '../terraform/modules/instance.js';
import { firstStepOf } from '../terraform/values/origin.js';
import { Fields } from './fields.js';
import { viewOf, writtenResource } from './make-resource.js';
import type { Resource, Resources } from './resource.js';
import type { YamlDocument } from './yaml-files.js';

const PLAIN_TYPE = 'plain-yaml';

/** `Deployment/shop/api`. Empty for a document that is no Kubernetes object. */
export const objectNameOf = (fields: Fields): string =>
  ['kind', 'metadata.namespace', 'metadata.name'].flatMap((path) => fields.string(path).peek ?? []).join('/');

export const isPlainObject = ({ instance }: Pick<Resource, 'instance'>): boolean => instance.type === PLAIN_TYPE;

/** The file of a resource that `plainObject` made. */
export const fileOf = ({ instance }: Pick<Resource, 'instance'>): string => instance.block.source.path;

export function plainObject({ source, value }: YamlDocument, { root: module }: Deployment, root: Resources): Resource {
  const fields = Fields.ofValue(value);
  const address = [source.path, objectNameOf(fields)].filter(Boolean).join('#');
  const start = firstStepOf(value.origin)?.span.start ?? 0;
  const block: Block = {
    ...{ source, start, end: start, headerEnd: start },
    type: 'resource',
    labels: [PLAIN_TYPE, address],
    body: { attributes: [], blocks: [] },
  };
  const instance = new Instance(module, block, {
    key: undefined,
    scope: module.scope,
    element: undefined,
    isCertain: true,
  });
  return viewOf(writtenResource(instance, root), { address, fields, origin: value.origin });
}

/** A root that has nothing but these documents, each as a `kubernetes_manifest`. */
export function rootOfDocuments(
  documents: readonly YamlDocument[],
  deployment: Deployment,
  like: Resources,
): Resources {
  const root: Resources = { ...like, ofType: (...types) => (types.includes('kubernetes_manifest') ? carriers : []) };
  const carriers = documents.map((document) => {
    const object = plainObject(document, deployment, root);
    const fields = Fields.ofValue({ kind: 'object', entries: new Map([['manifest', document.value]]) });
    return viewOf(object, { type: 'kubernetes_manifest', fields });
  });
  return root;
}
