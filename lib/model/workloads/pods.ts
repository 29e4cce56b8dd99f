// Whatever says where pods run, wherever it is written: in a workload, a custom resource or a chart's values.
import { code } from '../../prose.js';
import { helmValues, isValuesFile, manifestsIn, printableText, subjectOf } from '../../resources/index.js';
import {
  fileOf,
  valuesOfArgoSource,
  valuesOfRelease,
  type Fields,
  type Resource,
  type Subject,
} from '../../resources/index.js';
import { computed, mapped } from '../../resources/mapping.js';
import type { Cluster, Site } from '../model.js';
import { clusterReceiving } from './cluster.js';
import { WORKLOAD_KINDS } from './kinds.js';
import { allWorkloadsOf } from './read.js';
import { manifestSpelling, type Spelling } from './spelling.js';

export const PLACEMENT_WORDS = /nodeSelector|nodeAffinity/;

/** The pods of one workload, or of one part of a chart. */
export interface Pods extends Subject {
  /** The address of the workload, release or file. */
  readonly partOf: string;
  readonly title: string;
  /** Empty for a file of values. */
  readonly kind: string;
  /** What holds their selector, affinity and tolerations. */
  readonly pod: Fields;
  readonly spell: Spelling;
  /** The one that their provider's `host` refers to. */
  readonly cluster: Cluster | undefined;
  /** The object in a plain YAML file that they are from. */
  readonly plainObject?: Resource | undefined;
  /** `chart`: its templates may add tolerations. `other`: a selector of nodes that may not be for pods at all. */
  readonly holder: 'pod' | 'chart' | 'other';
  /** Values that are unknown may override what is read. */
  readonly isPartlyKnown?: boolean;
}

/** A way down through an object. */
interface Descent extends Pick<Pods, 'holder' | 'isPartlyKnown'> {
  readonly fields: Fields;
  readonly path: readonly string[];
  /** The nearest object above that has tolerations, which charts often hand down. */
  readonly tolerant?: Fields | undefined;
}

const isTurnedOff = (fields: Fields) =>
  fields.bool('enabled').peek === false || ['replicas', 'replicaCount'].some((key) => fields.number(key).peek === 0);

const hasTolerations = (fields: Fields) => fields.list('tolerations').items.length > 0;

function stepInto(above: Descent, key: string): Descent[] {
  const { fields } = above;
  const { raw } = fields.value([key]);
  const path = [...above.path, key];
  const isValuesText = raw.kind === 'string' && isValuesFile(key) && PLACEMENT_WORDS.test(raw.value);
  const isArgos = key === 'helm' && /^sources?\b/.test(above.path.at(-1) ?? '');
  if (isArgos || isValuesText) {
    const values = isArgos ? valuesOfArgoSource(fields.block(key)) : helmValues([raw], []);
    return [{ fields: values.fields, path, holder: 'chart', isPartlyKnown: !values.isWhole }];
  }
  if (!('entries' in raw || 'items' in raw)) return [];
  const holder = key === 'values' ? 'chart' : above.holder;
  return fields.list([key]).items.map((item) => {
    const step = item.key === undefined ? path : [...above.path, `${key}[${item.key}]`];
    return { ...above, fields: item, path: step, holder };
  });
}

/** The objects at any depth that have a node selector or a node affinity. */
function* placesIn(descent: Descent): Generator<Descent> {
  const { fields, holder } = descent;
  const keys = 'entries' in fields.raw ? [...(fields.raw.entries?.keys() ?? [])] : [];
  if (keys.length === 0 || isTurnedOff(fields)) return;
  const tolerant = [fields, fields.block('global')].find(hasTolerations) ?? descent.tolerant;
  if (fields.block('nodeSelector').names?.length || fields.has('affinity.nodeAffinity')) {
    const tolerations = (holder === 'chart' && tolerant ? tolerant : fields).value('tolerations');
    const isPod = holder === 'other' && (keys.includes('containers') || keys.includes('tolerations'));
    yield {
      ...descent,
      fields: mapped(fields, { tolerations: computed('tolerations', () => tolerations) }, fields),
      holder: isPod ? 'pod' : holder,
    };
  }
  for (const key of keys) for (const inner of stepInto({ ...descent, tolerant }, key)) yield* placesIn(inner);
}

function podsUnder(
  top: Descent,
  resource: Resource,
  kind: string,
  name: string | undefined,
  cluster?: Cluster,
): Pods[] {
  const title = `${kind || 'Values file'} ${code(name ?? resource.address)}`;
  const isWorkload = WORKLOAD_KINDS.some((one) => one.kind === kind);
  return [...placesIn(top)].map(({ fields, path, holder, isPartlyKnown = false }, index) => {
    const part = isWorkload ? '' : fields.raw.sensitive ? String(index) : path.join('.');
    return {
      ...subjectOf(resource),
      address: part ? `${resource.address}:${part}` : resource.address,
      partOf: resource.address,
      origin: fields.origin ?? resource.origin,
      title: part ? `${title} (at ${code(part)})` : title,
      ...{ kind, pod: fields, spell: manifestSpelling, cluster, isPartlyKnown },
      holder: isWorkload ? 'pod' : holder,
    };
  });
}

function podsOfObject(object: Resource, cluster?: Cluster): Pods[] {
  const { fields } = object;
  const [kind = '', name] = ['kind', 'metadata.name'].map((path) => printableText(fields.string(path)));
  if (/^(CustomResourceDefinition|Secret|PersistentVolume)$/.test(kind)) return [];
  return podsUnder({ fields, path: [], holder: kind ? 'other' : 'chart' }, object, kind, name, cluster);
}

/** Of a Kubernetes object, or a file of Helm values. */
export const podsOfPlainObject = (object: Resource): Pods[] =>
  object.fields.has('apiVersion') || isValuesFile(fileOf(object))
    ? podsOfObject(object).map((pods) => ({ ...pods, plainObject: object }))
    : [];

export const podsOfWorkloads = (site: Site): Pods[] =>
  allWorkloadsOf(site).map((workload) => ({ ...workload, partOf: workload.address, holder: 'pod' }));

/** Of the root's Helm releases and custom resources. */
export function podsOfReleases(site: Site): Pods[] {
  const releases = site.resources.ofType('helm_release').flatMap((release) => {
    const { fields, isWhole } = valuesOfRelease(release.fields);
    const top: Descent = { fields, path: [], holder: 'chart', isPartlyKnown: !isWhole };
    const name = printableText(release.fields.string('name'));
    return podsUnder(top, release, 'Helm release', name, clusterReceiving(release, site));
  });
  const workloads = new Set(allWorkloadsOf(site).map(({ address }) => address));
  const others = manifestsIn(site.resources).filter(
    ({ address, fields }) => !workloads.has(address) && fields.has('kind'),
  );
  return [...releases, ...others.flatMap((object) => podsOfObject(object, clusterReceiving(object, site)))];
}
