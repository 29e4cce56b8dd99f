// A root is paired from the var files that lead to it. That must give what pairing every file would.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesFromText } from '../../../../lib/terraform/files/in-memory.js';
import { ParseCache } from '../../../../lib/terraform/files/parse-cache.js';
import { Revision } from '../../../../lib/terraform/files/revision.js';
import { Store } from '../../../../lib/terraform/files/store.js';
import { onceForEach } from '../../../../lib/lazy.js';
import { Layout } from '../../../../lib/terraform/roots/layout.js';
import { Pairer } from '../../../../lib/terraform/roots/pairing.js';
import { varFileAt } from '../../../../lib/terraform/roots/var-file.js';

function pairerOf(files) {
  const { snapshot } = filesFromText(files);
  const revision = new Revision(snapshot.head, new Store(snapshot, new ParseCache()));
  const paths = Object.keys(files).filter((path) => path.includes('.tfvars'));
  const parsed = new Set();
  const fileAt = onceForEach((path) => parsed.add(path) && varFileAt(revision, path));
  const layout = new Layout(revision, []);
  return { pairer: new Pairer(revision, layout, paths, fileAt), roots: layout.roots, paths, fileAt, parsed };
}

const declaring = (names) => names.map((name) => `variable "${name}" {}\n`).join('');

/** More roots than a variable may have and still tell anything. */
const crowd = (...names) =>
  Object.fromEntries(Array.from({ length: 70 }, (_, team) => [`stacks/team${team}/main.tf`, declaring(names)]));

const STYLES = {
  plain: (names) => names.map((name) => `${name} = 1\n`).join(''),
  indented: (names) => names.map((name) => `\t${name}\t= {\nzone = 1\n}\n`).join(''),
  commented: (names) => names.map((name) => `/* a */ ${name} /* b */ = 1\n`).join(''),
  broken: (names) => `${STYLES.plain(names)}= =\n`,
  json: (names) => JSON.stringify(Object.fromEntries(names.map((name) => [name, 1]))),
};

test('a root gets the files that name it in their own pairings', () => {
  const names = fc.subarray(['stage', 'region', 'node_pools', 'zone', 'cidr', 'größe']);
  const varFile = fc.record({
    folder: fc.constantFrom('aks', 'aks/envs', 'envs/aks', 'envs/dns', 'envs/other', 'vars', 'envs/team3'),
    stem: fc.constantFrom('dev', 'prod', 'common'),
    style: fc.constantFrom(...Object.keys(STYLES)),
    names,
  });
  fc.assert(
    fc.property(names, names, fc.array(varFile, { maxLength: 8 }), (ofAks, ofDns, varFiles) => {
      const files = { ...crowd('stage', 'region'), 'aks/main.tf': declaring(ofAks), 'dns/main.tf': declaring(ofDns) };
      for (const { folder, stem, style, names } of varFiles)
        files[`${folder}/${stem}.tfvars${style === 'json' ? '.json' : ''}`] = STYLES[style](names);
      const { pairer, roots, paths, fileAt } = pairerOf(files);
      const isFor = (root) => (file) => pairer.pairingsOf(file).some((one) => one.root === root);
      expect(roots.map((root) => pairer.filesOf(root))).toEqual(
        roots.map((root) => paths.map(fileAt).filter(isFor(root))),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("one root of many is paired without parsing the others' files", () => {
  const files = { ...crowd('stage'), 'stacks/team3/more.tf': declaring(['quota']), 'extra/live.tfvars': 'quota = 1\n' };
  for (let team = 0; team < 70; team++) files[`envs/team${team}/app/prod.tfvars`] = 'stage = "prod"\n';
  const { pairer, parsed } = pairerOf(files);
  const own = ['extra/live.tfvars', 'envs/team3/app/prod.tfvars'];
  expect(pairer.filesOf('stacks/team3').map(({ path }) => path)).toEqual(own);
  expect(parsed).toEqual(new Set(own));
});

test('a file with no telling word or variable is found by its place, or by its sibling', () => {
  const { pairer } = pairerOf({
    ...crowd('stage'),
    'infra/main.tf': declaring(['stage']),
    'infra/prod.tfvars': 'stage = "prod"\n',
    'stacks/team3/more.tf': declaring(['quota']),
    'vars/prod.tfvars': 'stage = "prod"\n',
    'vars/test.tfvars': 'stage = "test"\nquota = 1\n',
  });
  const pathsOf = (root) => pairer.filesOf(root).map(({ path }) => path);
  expect(pathsOf('infra')).toEqual(['infra/prod.tfvars']);
  expect(pathsOf('stacks/team3')).toEqual(['vars/prod.tfvars', 'vars/test.tfvars']);
});
