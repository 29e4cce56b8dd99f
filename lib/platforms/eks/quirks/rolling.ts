// EKS replaces every node of a managed group when the version of its launch template changes.
import { templateVersions, type TemplateKeys } from '../../../knowledge/eks/service.js';
import type { ReplacementRow } from '../../../knowledge/replacements.js';
import { isSameObject, nameOf, replacementsByRows, type Conditions, type Replacement } from '../../../model/index.js';
import { code, listed } from '../../../prose.js';
import {
  certainlyDiffer,
  computed,
  isEmpty,
  madeFrom,
  mapped,
  merged,
  quietly,
  viewOf,
} from '../../../resources/index.js';
import type { Resource, Setting } from '../../../resources/index.js';
import type { EksPool, ModuleGroup } from '../model.js';

export const TEMPLATE_VERSION = 'launch_template.version';

/** What goes into each version of a template that a pool follows, as the arguments of a resource. */
interface TemplateSource {
  readonly resource: Resource;
  readonly paths: readonly string[];
  /** Those among them whose default is not known. */
  readonly defaulted: readonly string[];
  /** The maps that a module merges into `tags`. */
  readonly tagLayers: readonly Setting<unknown>[];
}

function writtenSource({ resource: pool }: EksPool, template: Resource): TemplateSource | undefined {
  const version = pool.fields.string(TEMPLATE_VERSION);
  const uses = (name: string) =>
    madeFrom(version, pool.root).some(({ target, attribute }) => target === template && attribute === name);
  const movesDefault = template.fields.bool('update_default_version').peek === true;
  const followsLatest = version.peek === '$Latest' || uses('latest_version');
  if (!followsLatest && !(movesDefault && (version.peek === '$Default' || uses('default_version')))) return undefined;
  const paths = (template.fields.names ?? []).filter((name) => !templateVersions().outsideVersions.includes(name));
  return { resource: template, paths, defaulted: [], tagLayers: [] };
}

function moduleSource(resource: Resource, group: ModuleGroup, table: TemplateKeys): TemplateSource | undefined {
  const { call, keys, family } = group;
  const version = keys.string('launch_template_version');
  const isFollowed = version.reason === undefined && (version.peek ?? '$Latest') === '$Latest';
  if (!isFollowed || (table.defaultSwitch && keys.bool(table.defaultSwitch).or(true).peek !== true)) return undefined;

  const tagged = keys.value('tag_specifications').or('all');
  const isTagged = tagged.reason === undefined && !quietly(() => isEmpty(tagged));
  const tagLayers = isTagged ? [call.inputs.value('tags'), ...table.tags.map((key) => keys.value(key))] : [];
  const fields = mapped(keys, { tags: computed('tags', () => merged(tagLayers)) }, keys);
  const scripts = (family.peek && table.scripts[family.peek]) ?? [];
  return {
    resource: viewOf(resource, { fields, ignoredPaths: [] }),
    paths: ['tags', ...table.keys, ...table.defaultedKeys, ...scripts],
    defaulted: table.defaultedKeys,
    tagLayers,
  };
}

/** Nothing unless each new version certainly reaches the pool. */
export function templateSourceOf(pool: EksPool): TemplateSource | undefined {
  const { kind, resource, group, template } = pool;
  if (kind !== 'managed' || resource.ignores(TEMPLATE_VERSION)) return undefined;
  if (group?.templateOwner.peek !== 'module') return template.peek && writtenSource(pool, template.peek);
  const table = templateVersions().groups[group.kind];
  return table && moduleSource(resource, group, table);
}

/** The provider cannot tell these from an omitted argument. */
const CONDITIONS: Conditions = {
  isNoZero: ({ was, is }) => (was !== '' && is !== '') || !/^(false|0)$/.test(was + is),
};

function changesBetween(old: TemplateSource, now: TemplateSource): Replacement[] {
  const rows = [...new Set([...now.paths, ...(now.resource.madeBy ? [] : old.paths)])].map((path): ReplacementRow => ({
    arguments: [path],
    effect: 'cycles',
    isSet: true,
    when: 'isNoZero',
    // The module names each machine after its group.
    ...(path === 'tags' && { exceptKey: 'Name' }),
    ...(now.defaulted.includes(path) && { quietWhenAbsent: 'either' }),
  }));
  return replacementsByRows(old.resource, now.resource, rows, CONDITIONS).map((found) => {
    if (found.path !== 'tags')
      return /user_?data|args|nodeadm/.test(found.path) ? { ...found, values: undefined } : found;
    const layer = now.tagLayers.find(({ raw }, index) => certainlyDiffer(old.tagLayers[index]?.raw ?? raw, raw));
    return { ...found, at: layer ?? found.at, argument: layer?.name ?? found.argument, values: undefined };
  });
}

function versionChanges(before: EksPool, after: EksPool): Replacement[] {
  const arePinned = [before, after].every(({ resource }) =>
    /^\d+$/.test(resource.fields.string(TEMPLATE_VERSION).peek ?? ''),
  );
  return arePinned
    ? replacementsByRows(before.resource, after.resource, [{ arguments: [TEMPLATE_VERSION], effect: 'cycles' }])
    : [];
}

/** A new version whose cause is out of sight, as in a module's inputs, which have no live values. */
const plannedVersion = (pool: Resource): Replacement[] =>
  pool.fate?.changes(TEMPLATE_VERSION)
    ? [{ effect: 'cycles', path: TEMPLATE_VERSION, argument: pool.spell(TEMPLATE_VERSION), at: pool }]
    : [];

/** At most one disruption, since the nodes roll once however many values change. */
export function templateRolls(before: EksPool, after: EksPool): Replacement[] {
  if (after.kind !== 'managed' || before.kind !== 'managed') return [];
  const [old, now] = [templateSourceOf(before), templateSourceOf(after)];
  const isComparable = old && now && isSameObject(old.resource, now.resource);
  const changes = isComparable ? changesBetween(old, now) : versionChanges(before, after);
  const [first] = changes.length > 0 ? changes : plannedVersion(after.resource);
  if (!first) return [];
  const names = listed([first, ...changes.slice(1)].map(({ argument }) => code(argument)));
  return [
    {
      ...first,
      clause: 'launch_template_version',
      message: `Changing ${names} gives pool ${nameOf(after)} a new version of its launch template, which cycles it.`,
      consequence: 'The plan shows only updates in place, but EKS then drains and replaces every node of the pool.',
      help:
        first.path === 'tags'
          ? 'If that is not meant, pin `launch_template_version` until the nodes may be replaced, or tag the cluster alone with `cluster_tags`.'
          : 'If that is meant, see that the pods can move. To choose the time, pin the version of the template until then.',
    },
  ];
}
