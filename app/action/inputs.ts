import { code } from '../../lib/engine.js';
import type { CheckInvocation } from '../cli/arguments/check.js';
import { parseCommandLine } from '../cli/arguments/parse.js';
import { Failure } from '../cli/result.js';
import { input } from './runner.js';

/** Inputs that are the command line's option of the same name. */
const OPTIONS = ['plan', 'fail-on', 'workspace', 'config', 'org-config'];
/** Inputs with a value on each line, by the option that is repeated for them. */
const LISTS = { 'var-file': 'var-files', var: 'vars' };

export const INPUT_OF_OPTION = new Map([
  ...[...OPTIONS, 'base'].map((name) => [name, name] as const),
  ...Object.entries(LISTS),
]);

function linesOf(name: string): string[] {
  const lines = (input(name) ?? '').split('\n');
  return lines.map((line) => line.trim()).filter(Boolean);
}

function isOn(name: string): boolean {
  const written = input(name) ?? 'false';
  if (!/^(true|false)$/i.test(written))
    throw new Failure(`The input ${code(name)} takes \`true\` or \`false\`, not ${code(written)}.`);
  return written.toLowerCase() === 'true';
}

/** The check that the inputs ask for, without its base. The command line's parser gives both the same meaning. */
export function requestedCheck(): CheckInvocation {
  const options = [
    ...OPTIONS.flatMap((name) => {
      const value = input(name);
      return value === undefined ? [] : [`--${name}=${value}`];
    }),
    ...Object.entries(LISTS).flatMap(([option, name]) => linesOf(name).map((value) => `--${option}=${value}`)),
    ...(isOn('fetch-modules') ? ['--fetch-modules'] : []),
  ];
  return parseCommandLine(['check', ...options, '--', input('path') ?? '.']) as CheckInvocation;
}
