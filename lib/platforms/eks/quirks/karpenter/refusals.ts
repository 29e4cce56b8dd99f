// What the API server refuses in one of Karpenter's `v1` objects.
import { karpenterFacts, type ManifestConstraint } from '../../../../knowledge/eks/karpenter.js';
import { code, listed } from '../../../../prose.js';
import { mayBeSet, type Fields, type Located } from '../../../../resources/index.js';
import { aliasesOf } from './manifests.js';

interface ManifestRefusal {
  readonly clause: string;
  readonly at: Located;
  /** Follows the object's name in a sentence. */
  readonly what: string;
  readonly help: string;
}

export function refusalsOf(manifest: Fields): ManifestRefusal[] {
  const kind = manifest.string('kind').peek;
  const schema = Object.entries(karpenterFacts().schemas).find(([name]) => name === kind)?.[1];
  if (!schema || manifest.string('apiVersion').peek !== schema.apiVersion) return [];
  const byTable = schema.constraints.flatMap((row) =>
    objectsAt(manifest, row.at).flatMap((object) => [...wrongKeys(object, row), ...wrongValue(object, row)]),
  );
  const all = [...byTable, ...(kind === 'NodePool' ? emptyLists(manifest) : wrongImageTerms(manifest))];
  // Flux and `envsubst` fill in such a placeholder before the cluster sees it.
  return all.filter(({ what }) => !what.includes('${'));
}

const objectsAt = (manifest: Fields, path: string): Fields[] =>
  path
    .split('.')
    .reduce(
      (objects, step) =>
        objects.flatMap((one) => (step.endsWith('[]') ? one.list(step.slice(0, -2)).items : one.block(step))),
      [manifest],
    )
    .filter(({ presence }) => presence.peek);

function* wrongKeys(object: Fields, row: ManifestConstraint): Generator<ManifestRefusal> {
  const { at: path, requires = [], exactlyOne = [], together = [] } = row;
  const lacking = (keys: readonly string[]) => keys.filter((key) => !mayBeSet(object.value(key)));
  const known = (keys: readonly string[]) => keys.filter((key) => object.value(key).peek !== undefined);
  const names = (keys: readonly string[], conjunction?: string) => listed(keys.map(code), conjunction);
  const refusal = (keys: readonly string[], what: string, help: string) => ({
    clause: `${path}.${keys[0] ?? ''}`,
    at: object,
    what: `${what} in ${code(path.replace('[]', ''))}`,
    help,
  });

  const missing = [...lacking(requires), ...(known(together).length > 0 ? lacking(together) : [])];
  if (missing.length > 0) yield refusal(missing, `lacks ${names(missing)}`, `Add ${names(missing)}.`);
  if (exactlyOne.length > 0 && lacking(exactlyOne).length === exactlyOne.length)
    yield refusal(exactlyOne, `has no ${names(exactlyOne, 'or')}`, 'Add one of them.');
  const [, second] = known(exactlyOne);
  if (second)
    yield { ...refusal(exactlyOne, `has both ${names(exactlyOne)}`, 'Keep one of them.'), at: object.value(second) };
}

function wrongValue(object: Fields, { at, key, allows, refuses, takes }: ManifestConstraint): ManifestRefusal[] {
  const setting = key === undefined ? undefined : object.string(key);
  const text = setting?.peek;
  if (!key || !setting || text === undefined) return [];
  if (refuses === undefined ? text.match(allows ?? '') : !text.match(refuses)) return [];
  const what = `has ${code(setting.value ?? '')} as ${code(key)}`;
  return [{ clause: `${at}.${key}`, at: setting, what, help: `Write ${takes ?? 'another value'}.` }];
}

function emptyLists(pool: Fields): ManifestRefusal[] {
  return objectsAt(pool, 'spec.template.spec.requirements[]').flatMap((requirement) => {
    const [values, least] = [requirement.strings('values').or([]), requirement.number('minValues').peek ?? 1];
    if (requirement.string('operator').peek !== 'In' || !values.peek || values.peek.length >= least) return [];
    const what = `lists ${least === 1 ? 'no value' : 'fewer values than `minValues`'} for ${code(requirement.string('key').value ?? 'a label')}`;
    return { clause: 'values', at: values, what, help: 'List more values, or remove the requirement.' };
  });
}

function wrongImageTerms(nodeClass: Fields): ManifestRefusal[] {
  const { items, gap } = nodeClass.list('spec.amiSelectorTerms');
  const [[alias], family] = [aliasesOf(nodeClass), nodeClass.string('spec.amiFamily')];
  if (gap || !items[0]) return [];
  if (!alias) {
    const help = 'Add the `amiFamily` of the image, which picks the bootstrap script.';
    return mayBeSet(family)
      ? []
      : [{ clause: 'family', at: items[0], what: 'has no `alias` and no `amiFamily`', help }];
  }
  if (alias.peek === undefined) return [];
  if (items.length > 1)
    return [
      { clause: 'alias', at: alias, what: 'has an `alias` beside other image terms', help: 'Keep one or the other.' },
    ];
  const written = family.peek?.toLowerCase();
  if (written === undefined || written === 'custom' || alias.value?.toLowerCase().split('@')[0] === written) return [];
  const what = `has the \`amiFamily\` ${code(family.value ?? '')} beside the alias ${code(alias.peek)}`;
  return [{ clause: 'family', at: family, what, help: 'Remove `amiFamily`, since the alias names the family.' }];
}
