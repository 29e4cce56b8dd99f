// Holds what is kept by hand against what the providers said.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ARGUMENTS, CHANGES } from '../../../lib/knowledge/providers/files.js';
import { factsAt, witnessesOf } from '../../../lib/knowledge/providers/releases.js';
import { allows, Versions } from '../../../lib/terraform/versions.js';

const factsOf = (name) => JSON.parse(readFileSync(`knowledge/${name}.json`, 'utf8')).facts;

/** `type.block` and a path, as the type and the whole path. */
const locate = (place, path) => {
  const [type, ...block] = place.split('.');
  return { type, path: [...block, path].join('.') };
};

const ROWS = ['aks', 'eks', 'gke', 'rancher']
  .flatMap((platform) => Object.entries(factsOf(`${platform}/replacements`)))
  .map(([table, rows]) => [table === 'node_config' ? 'google_container_node_pool' : table, rows])
  .filter(([table]) => table.split('.')[0] in ARGUMENTS)
  .flatMap(([table, rows]) =>
    rows.flatMap((row) => row.arguments.flat().map((path) => ({ ...row, ...locate(table, path) }))),
  );

describe('the rows on replacements', () => {
  test('name arguments that a release has', () => {
    const unknown = ROWS.filter(({ type, path }) => !(path in ARGUMENTS[type]().paths)).map(({ path }) => path);
    // google-beta's
    expect(unknown).toEqual(['node_config.sandbox_config.sandbox_type']);
  });

  test('that depend on the release agree with the plans of each asked one', () => {
    const disagreements = ROWS.filter(
      ({ effect, when, inPlace }) => typeof effect === 'object' && !when && !inPlace,
    ).flatMap(({ type, path, effect }) =>
      CHANGES[type]().releases.flatMap((release) => {
        const argument = factsAt(ARGUMENTS[type](), path, release);
        if (!argument || argument.type === 'block') return [];
        const byRow = Object.entries(effect).some(([range, one]) => allows(range, release) && one !== 'cycles');
        const { set, change, remove } = factsAt(CHANGES[type](), path, release) ?? {};
        return byRow === Boolean(set ?? change ?? remove) ? [] : `${type} ${path} ${release} ${byRow}`;
      }),
    );
    // Early releases refuse to plan private nodes without a range for the control plane, and so gave no answer.
    expect(disagreements.filter((one) => !/enable_private_nodes [34]\.\S+ true/.test(one))).toEqual([]);
  });
});

test('no asked release has an argument that it is said to lack', () => {
  const had = factsOf('providers/lacks').flatMap(({ types, releases, arguments: lacked }) =>
    types
      .flatMap((place) => Object.keys(lacked).map((path) => locate(place, path)))
      .flatMap(({ type, path }) =>
        ARGUMENTS[type]().releases.filter((one) => allows(releases, one) && factsAt(ARGUMENTS[type](), path, one)),
      ),
  );
  expect(had).toEqual([]);
});

test.each([
  ['an asked release', 'aws', '4.67.0', { releases: ['4.67.0'], isBounded: true, provesAbsence: true }],
  ['one between two', 'aws', '4.50.0', { releases: ['4.46.0', '4.67.0'], provesAbsence: true }],
  ['the rest of a major whose last was asked', 'aws', '~> 4.67', { releases: ['4.67.0'], donors: [] }],
  ['the rest of another major', 'google', '~> 4.67', { releases: ['4.67.0', '5.16.0'], donors: ['5.16.0', '5.20.0'] }],
  ['future releases', 'aws', '~> 5.20', { releases: ['5.20.0'], isBounded: false, provesAbsence: false }],
  ['a release before all', 'aws', '3.0.0', { releases: [], isBounded: false }],
  ['a release in a long gap', 'azurerm', '4.50.0', { isBounded: true, provesAbsence: false }],
])('the witnesses of %s', (_, provider, constraint, expected) => {
  const history = { releases: ['4.46.0', '4.67.0', '5.16.0', '5.20.0'], paths: {} };
  expect(witnessesOf(`${provider}_thing`, history, Versions.allowedBy(constraint))).toMatchObject(expected);
});

test("AKS's pool arguments are in the releases that they are said to be in", () => {
  const places = {
    default: 'azurerm_kubernetes_cluster.default_node_pool',
    extra: 'azurerm_kubernetes_cluster_node_pool',
  };
  const wrong = factsOf('aks/azurerm').poolArguments.flatMap(({ only, releases, path: name }) =>
    (only ? [places[only]] : Object.values(places))
      .map((place) => locate(place, name))
      .flatMap(({ type, path }) =>
        ARGUMENTS[type]()
          .releases.filter((one) => !allows(releases, one) && factsAt(ARGUMENTS[type](), path, one))
          .map((release) => `${path} ${release}`),
      ),
  );
  expect(wrong).toEqual([]);
});

test("Rancher's drivers name arguments that the provider has", () => {
  const { releases, paths } = ARGUMENTS.rancher2_machine_config_v2();
  const named = factsOf('rancher/drivers')
    .drivers.filter(({ versions = '' }) => allows(versions, releases.at(-1)))
    .flatMap(({ block, defaults, image, size, disk, diskType, spot, subnet, zone }) =>
      [...Object.keys(defaults), image, size, disk, diskType, spot, subnet, zone]
        .filter(Boolean)
        .map((name) => `${block}.${name}`),
    );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !(path in paths))).toEqual([]);
});

test('no list of choices is empty', () => {
  const all = Object.values(ARGUMENTS).flatMap((history) => Object.values(history().paths).flatMap(Object.values));
  expect(all.filter((facts) => facts?.oneOf?.length === 0)).toEqual([]);
});

test('the steps of every history are in the order of its releases, which `factsAt` relies on', () => {
  for (const history of [...Object.values(ARGUMENTS), ...Object.values(CHANGES)]) {
    const { releases, paths } = history();
    for (const steps of Object.values(paths))
      expect(Object.keys(steps)).toEqual(releases.filter((release) => release in steps));
  }
});
