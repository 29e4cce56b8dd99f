// How an expression is put to Terraform and to our evaluator, so that the two answers can be compared as text.
import { encodeJson } from '../../../../lib/terraform/functions/json-encode.js';
import { containsSensitive, isWhollyKnown } from '../../../../lib/terraform/values/inspect.js';
import { sortedEntries } from '../../../../lib/terraform/values/text.js';
import { innerTypes, type Type } from '../../../../lib/terraform/values/type.js';
import { typeOf } from '../../../../lib/terraform/values/unify.js';
import { valueOf } from '../support/language.js';

/** Gives a tuple of the value, or an empty one after an error. */
export const guarded = (expression: string) => `try([\n${expression}\n], [])`;

/** The files beside the expressions. */
export const FILES = {
  'files/hello.txt': 'héllo\n',
  'files/pools.yaml': 'defaults: &defaults\n  size: 2\npools:\n  - name: win\n    <<: *defaults\n    spot: no\n',
  'files/pools.json': '{"win": {"os": "Windows", "zones": [1, 2.50]}}',
  'files/hosts.tftpl':
    '%{ for at, host in hosts ~}\n${at}: ${upper(host)}%{ if at == 0 } (first)%{ endif }\n%{ endfor ~}\n',
  'files/whole.tftpl': '${value}',
  'files/outer.tftpl': '<${templatefile("files/whole.tftpl", { value = n + 1 })}>',
  'files/deep/.hidden.yaml': '',
  'files/deep/er/a.yml': '',
};

/** As `type` prints it in Terraform's console, without the white space. */
function spell(type: Type): string {
  if (type.kind === 'any') return 'dynamic';
  if (type.kind === 'tuple') return `tuple([${type.elements.map((element) => `${spell(element)},`).join('')}])`;
  if (type.kind === 'object') {
    const attributes = sortedEntries(type.attributes).map(([name, attribute]) => `${name}:${spell(attribute.type)},`);
    return `object({${attributes.join('')}})`.replace(/\s/g, '');
  }
  const [element] = innerTypes(type);
  return element ? `${type.kind}(${spell(element)})` : type.kind;
}

/** `json` and `type` are those of the guarding tuple. */
export function answer(json: string, type: string, isSensitive: boolean): string {
  if (json === '[]') return 'error';
  return `${isSensitive ? 'sensitive ' : ''}${type.slice('tuple(['.length, -',])'.length)} ${json.slice(1, -1)}`;
}

export function ourAnswer(expression: string): string {
  const value = valueOf(guarded(expression), {}, FILES);
  return isWhollyKnown(value) ? answer(encodeJson(value), spell(typeOf(value)), containsSensitive(value)) : 'unknown';
}
