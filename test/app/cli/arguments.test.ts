import { expect, it } from 'vitest';
import { parseCommandLine } from '../../../app/cli/arguments/parse.js';

const parse = (line) => parseCommandLine(line.split(' ').filter(Boolean));

it.each([
  ['check', { command: 'check', path: '.', format: 'text', varFiles: [], failOn: undefined }],
  ['check --var-file a infra --var-file=b --fail-on never', { path: 'infra', varFiles: ['a', 'b'], failOn: 'never' }],
  ['--format json pools -- -odd', { command: 'pools', format: 'json', path: '-odd' }],
  ['explain --list', { command: 'explain', rule: undefined }],
  ['check --nonsense -h', { command: 'help', text: expect.stringContaining('--fail-on') }],
  ['help pools', { command: 'help', text: expect.stringContaining('Lists each node pool') }],
  ['--version', { command: 'version' }],
])('reads `%s`', (line, invocation) => {
  expect(parse(line)).toMatchObject(invocation);
});

it.each([
  ['', 'Name a command'],
  ['--nonsense', '`--nonsense` is no command'],
  ['chekc', 'Did you mean `check`?'],
  ['check --fromat=json', 'no option `--fromat`. Did you mean `--format`?'],
  ['check -var-file=a', 'no option `-var-file`. Did you mean `--var-file`?'],
  ['pools --base main', '`poolguard pools` has no option `--base`'],
  ['check --base', '`--base` needs a value'],
  ['check --base=', '`--base` needs a value'],
  ['check --base --format json', '`--base` needs a value'],
  ['check --format xml', 'Use `text`, `json`, `sarif`, `github` or `markdown`.'],
  ['check --fail-on warn', 'Did you mean `warning`?'],
  ['check a b', 'takes one PATH'],
  ['explain', 'a rule id or `--list`'],
])('refuses `%s`', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});
