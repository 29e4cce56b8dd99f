import { describe, expect, it } from 'vitest';
import { decodeBase64 } from '../../../../lib/terraform/functions/base64.js';
import { decodeJson } from '../../../../lib/terraform/functions/json.js';
import { decodeYaml, decodeYamlDocuments } from '../../../../lib/terraform/functions/yaml.js';
import { LimitError } from '../../../../lib/terraform/limits.js';
import { passage } from '../../../../lib/terraform/values/origin.js';
import { expressionOf, namesBehind, scopeOf, show, valueOf, writtenAt } from '../support/language.js';

const at = expressionOf('here');
const yaml = (expression: string) => decodeYaml(valueOf(expression), at, scopeOf());
const json = (expression: string) => decodeJson(valueOf(expression), at, scopeOf());
const heredoc = (...lines: string[]) => `<<-EOT\n${lines.map((line) => `    ${line}\n`).join('')}  EOT\n`;

describe('a decoded value leads to where it was written', () => {
  const files = {
    'pools.yaml': 'pools:\n  - name: win\n    os: "Windows"\n',
    'pools.json': '{\n  "size": 3\n}',
    'pool.tftpl': '%{ for n in [1, 2] ~}\nzone${n}: ${n}\n%{ endfor ~}\nname: ${name}\nos: Windows\n',
  };
  const template = 'yamldecode(templatefile("pool.tftpl", { name = given }))';

  it.each([
    ['yamldecode(file("pools.yaml")).pools[0].os', 'pools.yaml:3 Windows'],
    ['keys(yamldecode(file("pools.yaml")).pools[0])[1]', 'pools.yaml:3 os'],
    ['jsondecode(file("pools.json")).size', 'pools.json:2 3'],
    [`${template}.os`, 'pool.tftpl:5 Windows'],
    [`${template}.name`, 'given.tf:1 "win"'],
    [`yamldecode(${heredoc('a: 1', 'os: Windows')}).os`, 'main.tf:3 Windows'],
    [`yamldecode(${heredoc('a: ${given}', 'b: 1', 'os: Windows')}).os`, 'main.tf:4 Windows'],
  ])('%s', (expression, place) => {
    expect(writtenAt(valueOf(expression, { given: '"win"' }, files))).toBe(place);
  });

  it('has the path among its inputs', () => {
    expect(namesBehind(valueOf('jsondecode(file(path)).size', { path: '"pools.json"' }, files))).toEqual(['path']);
  });
});

describe('YAML with gaps', () => {
  it.each([
    [['a: ${u}', 'b: "${u}"', 'c: win-${u}', 'd: 1'], '{a = ?, b = ?, c = "win-${?}", d = 1}'],
    [['a: 1${u}', 'b: n${u}'], '{a = ?, b = ?}'],
    [['a:', '  b: 1', '  ${u}', 'c: 2'], '{a = {b = 1, …}, c = 2}'],
    [['a:', '  ${u}', 'c: 2'], '{a = ?, c = 2}'],
    [['a:', '  ${u}: 1', '  b: 2', 'c: 3'], '{a = {b = 2, …}, c = 3}'],

    [['a: |', '  <powershell>', '  ${u}', 'b: 1'], '{a = "<powershell>\\n${?}\\n", b = 1}'],
    [['${u}'], '?'],
  ])('%j', (lines, expected) => {
    expect(show(yaml(heredoc(...lines)))).toBe(expected);
  });

  it('keeps the lines around an undecided `if`', () => {
    const text = '"a:\\n  - 1\\n%{ if u }  - 2\\n%{ endif }  - 3\\n"';
    expect(show(yaml(text))).toBe('{a = [1, 3, …], …}');
  });

  it('passes on the origin of a gap', () => {
    const role = yaml(heredoc('- rolearn: ${arn}')).items[0].entries.get('rolearn');
    expect([...passage(role.origin)].map(({ name }) => name)).toContain('arn');
  });

  it('reads each document of a stream', () => {
    const documents = decodeYamlDocuments(valueOf(heredoc('a: ${u}', '---', 'b: 2')), at, scopeOf());
    expect(documents.map(show)).toEqual(['{a = ?}', '{b = 2}']);
  });
});

it('reads JSON with gaps', () => {
  expect(show(json(heredoc('{"a": ${u}, "b": "x\\"${u}", "c": {"${u}": 1, "d": 2}}')))).toBe(
    '{a = ?, b = "x\\"${?}", c = {d = 2, …}}',
  );
  expect(show(json(heredoc('{"a": 1 ${u}}')))).toBe('?');
});

it('gives back what was encoded with unknowns in it', () => {
  const value = '{ env = { on = "true", arn = u }, zones = toset(["a"]) }';
  const expected = '{env = {arn = ?, on = "true"}, zones = ["a"]}';
  expect(show(json(`jsonencode(${value})`))).toBe(expected);
  expect(show(yaml(`yamlencode(${value})`))).toBe(expected);
  expect(show(decodeYaml(decodeBase64(valueOf(`base64encode(jsonencode(${value}))`)), at, scopeOf()))).toBe(expected);
});

it('gives an adapter an unknown for what does not decode', () => {
  expect(yaml('"a: b: c"').reason).toBe('it cannot be decoded: the text is not valid YAML');
  expect([json('"{"'), json('null'), yaml('[]'), yaml('u'), decodeBase64(valueOf('"!"'))].map(show)).toEqual(
    Array(5).fill('?'),
  );
  expect(decodeYamlDocuments(valueOf('u'), at, scopeOf())).toBeUndefined();
});

it('refuses an adapter what is nested too deeply', () => {
  const deep = JSON.stringify('['.repeat(20_000) + ']'.repeat(20_000));
  expect(() => yaml(deep)).toThrow(LimitError);
  expect(() => json(deep)).toThrow(LimitError);
});

it('keeps a sensitive text sensitive', () => {
  expect(yaml('sensitive("a: 1")').sensitive).toBe(true);
  expect(decodeYamlDocuments(valueOf('sensitive("a: 1")'), at, scopeOf())[0].sensitive).toBe(true);
  expect(decodeBase64(valueOf('sensitive("YQ==")')).sensitive).toBe(true);
});
