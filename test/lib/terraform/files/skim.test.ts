import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseFile } from '../../../../lib/hcl/parse.js';
import { Source } from '../../../../lib/hcl/source.js';
import { outlineOf } from '../../../../lib/terraform/files/outline.js';
import { skimOf } from '../../../../lib/terraform/files/skim.js';

const skimmed = (text) => skimOf(new Source('main.tf', text));

function expectToAgreeWithParser(text) {
  const source = new Source('main.tf', text);
  const { resourceTypes, variableNames, calls, reads, keepsState } = outlineOf({ source, ...parseFile(source) });
  const skim = skimmed(text);
  expect({ ...skim, resourceTypes: [...new Set(skim.resourceTypes)] }).toEqual({
    resourceTypes,
    variableNames,
    calls,
    reads,
    keepsState,
  });
}

test.each([
  ['the first line', 'variable "a" {}\nresource "x_y" "z" {}'],
  ['odd spacing', '\t variable"a"{}\n  resource\t"x_y"   "z" {\n}'],
  ['line comments', '# variable "a" {}\n// module "m" {}\nvariable "b" {}'],
  ['arguments of those names', 'locals {\n variable = 1\n module  = 2\n backend= 3\n resource_id = 4\n}'],
  ['such an argument after a comment', 'variable "a" {}\nlocals {\n /* c */ resource = 1\n}'],
  ['references at the start of a line', 'locals {\n a = [\n module.m.id,\n]\n}'],
  ['a heredoc without a header in it', 'variable "a" {\n description = <<-EOT\n  Text\n  EOT\n}\nvariable "b" {}'],
  ['wildcards in strings', 'locals {\n a = ["roles/*)", "${local.b}/*"]\n}\nvariable "a" {}'],
  ['a block comment without a header in it', '/* Text\n*/\nvariable "a" {}'],
])('a skim says what the parser does of %s', (_, text) => {
  expectToAgreeWithParser(text);
});

test.each([
  ['a module call', 'module "m" {\n source = "./m"\n}'],
  ['a module call after a comment', '/* a */ module "m" {\n source = "./m"\n}'],
  ['a module call with a comment in it', 'module/* a */"m" {\n source = "./m"\n}'],
  ['a backend', 'terraform {\n  backend "s3" {\n key = "a"\n}\n}'],
  ['a cloud block', 'terraform {\n  cloud{\n organization = "a"\n}\n}'],
  ['a read', 'locals {\n a = filebase64sha256 ("a")\n}'],
  ['a template string', 'locals {\n a = templatestring(local.b, {})\n}'],
  ['a label without quotes', 'variable a {}'],
  ['a header in a block comment', '/*\nvariable "a" {}\n*/'],
  ['a header in a heredoc', 'locals {\n a = <<EOT\nvariable "a" {}\nEOT\n}'],
  [
    'a header in a heredoc, between strings that look like a comment',
    'locals {\n a = "logs/*"\n b = <<EOT\n*/5 * * * *\nvariable "a" {}\nEOT\n}',
  ],
  ['a header in a line comment, after the end of a block comment', '# */ variable "a" {}'],
  ['an escape in a label', 'variable "\\u0061" {}'],
])('a file with %s is left to the parser', (_, text) => {
  expect(skimmed(text)).toBeUndefined();
});

test("a skim says what the parser does of every example's file that it takes", () => {
  const texts = readdirSync('examples', { recursive: true })
    .filter((path) => path.endsWith('.tf'))
    .map((path) => readFileSync(`examples/${path}`, 'utf8'))
    .filter(skimmed);
  expect(texts.length).toBeGreaterThan(0);
  texts.forEach(expectToAgreeWithParser);
});
