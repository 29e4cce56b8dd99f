// What one configuration file may say.
import { posix } from 'node:path';
import { RULES } from '../catalogue/rules.js';
import { once } from '../lazy.js';
import { SEVERITIES } from '../rules/severity.js';
import type { ModuleMapping, RootSetting } from './policy.js';
import { converted, described, fields, flag, list, listOr, perRule, text, word } from './shape.js';
import type { JsonSchema, Shape, ValueOf } from './shape.js';

/** Each from the weakest to the strictest. */
export const MODES = ['advisory', 'enforce'] as const;
export const FAIL_ONS = ['never', 'error', 'warning'] as const;
export const RULE_LEVELS = ['off', ...SEVERITIES] as const;

const INNER_PATH = /^(?!!)(?!(.*\/)?\.\.(\/|$))[^\\\n]{1,1000}$/;

/** `./a/`, `/a` and `a` are one path. */
const normalise = (path: string): string => posix.join('.', path).replace(/\/$/, '');

const path = (what: string): Shape<string> =>
  converted(text(INNER_PATH, `${what}, with \`/\` and without \`..\` or a leading \`!\``), normalise);

function rootShape(): Shape<RootSetting> {
  const varFile = path('a path from the top of the repository');
  const environment = listOr(
    list(varFile, { mayBeEmpty: false }),
    converted(varFile, (file) => [file]),
  );
  const root = fields(
    {
      path: described("The root's folder.", path('a folder from the top of the repository')),
      'var-files': described(
        'One entry for each environment: a var file, a glob that gives one for each match, or a list of layered files in which later ones win.',
        list(environment),
      ),
    },
    ['path'],
  );
  return converted(root, (read) => ({ path: read.path.value, environments: read['var-files']?.value ?? [] }));
}

function moduleShape(): Shape<ModuleMapping> {
  const mapping = fields(
    {
      source: described(
        "The module's address in a private registry.",
        text(/^[^\s/]+\/[\w-]+\/[\w-]+\/[\w-]+$/, 'of the form `HOST/NAMESPACE/NAME/PROVIDER`'),
      ),
      repository: described(
        'The repository that holds it, with a tag for each version.',
        text(/^[\w-]+\/(?!\.\.?$)[\w.-]+$/, 'of the form `OWNER/NAME`'),
      ),
      folder: described("The module's folder in that repository.", path('a folder of that repository')),
    },
    ['source', 'repository'],
  );
  return converted(mapping, ({ source, repository, folder }) => ({
    source: source.value,
    repository: repository.value,
    folder: folder?.value ?? '.',
  }));
}

function locksShape() {
  const ids = RULES.map(({ id }) => id);
  const all = converted(word(['all'], '`all` or a list of rule ids'), () => ids);
  return fields({
    mode: described('No repository may weaken `mode` or `fail-on`.', flag),
    rules: described('No repository may weaken or suppress these rules.', listOr(list(word(ids, 'a rule id')), all)),
  });
}

export const settingsShape = once(() =>
  fields({
    mode: described('`advisory` reports everything and blocks nothing. The default is `enforce`.', word(MODES)),
    'fail-on': described('The mildest new finding that fails the check. The default is `error`.', word(FAIL_ONS)),
    rules: described(
      'The severity of single rules.',
      perRule(new Map(RULES.map(({ id, summary }) => [id, summary])), word(RULE_LEVELS)),
    ),
    ignore: described(
      'Roots and var files that match one of these globs, or lie under a match, are not judged.',
      list(path('a glob from the top of the repository')),
    ),
    roots: described('Pairs roots with their var files by hand.', list(rootShape())),
    modules: described('Says which repositories hold the modules of a private registry.', list(moduleShape())),
    comments: described('`false` leaves out review comments: findings arrive as annotations alone.', flag),
    locked: described("Only in the organisation's file: what no repository may weaken.", locksShape()),
    'allowed-modules': described(
      "Only in the organisation's file: private module repositories that a pull request may start to use.",
      list(text(/^[\w*-]+\/[\w.*-]+$/, 'of the form `OWNER/NAME`, where `*` stands for any text')),
    ),
  }),
);

export type Settings = ValueOf<ReturnType<typeof settingsShape>>;

export const configSchema = (): JsonSchema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'poolguard configuration',
  ...settingsShape().schema,
});
