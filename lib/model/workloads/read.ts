import { oncePer } from '../../lazy.js';
import { code } from '../../prose.js';
import { manifestsIn, printableText, quietly, Setting, subjectOf, type Resource } from '../../resources/index.js';
import type { Os, Site } from '../model.js';
import { clusterReceiving } from './cluster.js';
import { osOfContainer } from './image.js';
import { WITH_OS_BLOCK, WORKLOAD_KINDS, type WorkloadKind } from './kinds.js';
import type { Container, Workload } from './model.js';
import { namesOtherThanLinux } from './placement.js';
import { manifestSpelling, typedSpelling } from './spelling.js';

function podOs(declared: Setting<string>, containers: readonly Container[]): Setting<Os> {
  return Setting.derived(() => {
    if (!declared.isAbsent) return declared.map((name) => (name === 'linux' || name === 'windows' ? name : undefined));
    const known = containers.filter(({ os }) => os.value);
    const agrees = known.every(({ os }) => os.value === known[0]?.os.value);
    return agrees && known[0] ? known[0].os : Setting.absent(declared);
  });
}

function workloadOf(site: Site, resource: Resource, { kind, podSpec }: WorkloadKind, isTyped: boolean): Workload[] {
  const { fields } = resource;
  if (fields.number('spec.replicas').value === 0) return [];
  const spell = isTyped ? typedSpelling : manifestSpelling;
  const pod = fields.block(podSpec.map(spell));
  const containers = ['container', 'init_container']
    .flatMap((name) => pod.list(spell(name)).items)
    .filter(({ isCertain }) => isCertain)
    .map((one) => ({ fields: one, image: one.string('image'), os: osOfContainer(one.string('image')) }));
  const declaredOs = isTyped && resource.provider.never(WITH_OS_BLOCK) ? Setting.absent(pod) : pod.string('os.name');
  const [name, os] = [fields.string('metadata.name'), podOs(declaredOs, containers)];
  const title = `${kind} ${code(printableText(name) ?? resource.address)}`;
  const cluster = clusterReceiving(resource, site);
  return [{ ...subjectOf(resource), kind, name, title, isTyped, spell, pod, containers, declaredOs, os, cluster }];
}

function allWorkloads(site: Site): Workload[] {
  const typed = WORKLOAD_KINDS.flatMap((kind) =>
    site.resources.ofType(...kind.resourceTypes).flatMap((resource) => workloadOf(site, resource, kind, true)),
  );
  const manifests = manifestsIn(site.resources).flatMap((manifest) => {
    const known = WORKLOAD_KINDS.find(({ kind }) => kind === manifest.fields.string('kind').value);
    // A custom resource may share a kind's name, as Volcano's Job does.
    const isBuiltIn = known && !manifest.fields.string('apiVersion').value?.includes('.');
    return isBuiltIn ? workloadOf(site, manifest, known, false) : [];
  });
  return [...typed, ...manifests];
}

/** Without a change every rule is about Windows, so what is unknown in a workload far from it is not worth listing. */
const involvesWindows = (workload: Workload): boolean =>
  workload.declaredOs.value === 'windows' ||
  workload.containers.some(({ os }) => os.value === 'windows') ||
  namesOtherThanLinux(workload) ||
  (workload.cluster?.pools.some(({ os }) => os.value === 'windows') ?? false);

export const allWorkloadsOf = oncePer((site: Site) => quietly(() => allWorkloads(site)));

export const workloadsOf = oncePer((site: Site) => quietly(() => allWorkloadsOf(site).filter(involvesWindows)));
