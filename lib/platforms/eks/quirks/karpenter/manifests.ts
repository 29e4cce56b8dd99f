// Karpenter's and Auto Mode's objects. All but `objectsOfKind` take a manifest's fields, wherever those were read.
import type { Os } from '../../../../model/index.js';
import { manifestsIn, Setting, shown, textsIn } from '../../../../resources/index.js';
import type { Fields, Resource, Resources } from '../../../../resources/index.js';

/** Auto Mode's classes are of kind `NodeClass`, and its pools are Karpenter's. */
type KarpenterKind = 'NodePool' | 'EC2NodeClass' | 'NodeClass';

const API_GROUPS: Readonly<Record<KarpenterKind, string>> = {
  NodePool: 'karpenter.sh/',
  EC2NodeClass: 'karpenter.k8s.aws/',
  NodeClass: 'eks.amazonaws.com/',
};

export const isOfKind = (manifest: Fields, kind: KarpenterKind): boolean =>
  manifest.string('kind').peek === kind && manifest.string('apiVersion').peek?.startsWith(API_GROUPS[kind]) === true;

export const objectsOfKind = (root: Resources, ...kinds: KarpenterKind[]): Resource[] =>
  manifestsIn(root).filter(({ fields }) => kinds.some((kind) => isOfKind(fields, kind)));

export const classReferenceOf = (pool: Fields): Fields => pool.block('spec.template.spec.nodeClassRef');

/** Before `v1` the kind may be left out. Karpenter on other clouds has kinds of its own. */
export function classKindOf(pool: Fields): 'EC2NodeClass' | 'NodeClass' | undefined {
  const kind = classReferenceOf(pool).string('kind').or('EC2NodeClass').peek;
  return kind === 'EC2NodeClass' || kind === 'NodeClass' ? kind : undefined;
}

/** The one class among some manifests that a pool names. */
export function classOf(pool: Fields, manifests: readonly Fields[]): Fields | undefined {
  const [kind, name] = [classKindOf(pool), classReferenceOf(pool).string('name').peek];
  if (!kind || name === undefined) return undefined;
  const [only, another] = manifests.filter((one) => isOfKind(one, kind) && one.string('metadata.name').peek === name);
  return another ? undefined : only;
}

export const aliasesOf = (nodeClass: Fields): Setting<string>[] =>
  nodeClass
    .list('spec.amiSelectorTerms')
    .items.map((term) => term.string('alias'))
    .filter((alias) => textsIn(alias).length > 0);

/** `amiFamily`, else the family in an alias such as `al2023@latest`, whose version may be unknown. */
export const familyOfClass = (nodeClass: Fields): Setting<string> =>
  Setting.derived(() => {
    const [written, [alias]] = [nodeClass.string('spec.amiFamily'), aliasesOf(nodeClass)];
    if (!written.isAbsent || !alias) return written;
    const family = /^\w+(?=@)/.exec(shown(alias))?.[0];
    return family === undefined ? alias.withoutValue() : alias.implying(family);
  });

/** Karpenter takes every family but the Windows ones for Linux, `Custom` too. */
export const osOfClass = (nodeClass: Fields): Setting<Os> =>
  familyOfClass(nodeClass).map((family) => (/^windows/i.test(family) ? 'windows' : 'linux'));
