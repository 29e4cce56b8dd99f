// The options of all commands, and what was written for them.
import { parseArgs } from 'node:util';
import { code, didYouMean, listed } from '../../../lib/engine.js';
import { Failure } from '../result.js';

const OPTIONS = {
  base: { type: 'string' },
  staged: { type: 'boolean' },
  plan: { type: 'string' },
  'var-file': { type: 'string' },
  var: { type: 'string' },
  workspace: { type: 'string' },
  'fail-on': { type: 'string' },
  format: { type: 'string' },
  config: { type: 'string' },
  'org-config': { type: 'string' },
  'fetch-modules': { type: 'boolean' },
  org: { type: 'string' },
  kubernetes: { type: 'string' },
  repo: { type: 'string' },
  list: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export type Option = keyof typeof OPTIONS;

/** What follows a command's name. */
export interface Written {
  readonly operands: readonly string[];
  /** Every value given for an option, in order. */
  readonly all: (name: Option) => readonly string[];
  readonly last: (name: Option) => string | undefined;
  readonly has: (name: Option) => boolean;
}

export function oneOf<T extends string>(what: string, written: string, known: readonly T[]): T {
  const match = known.find((candidate) => candidate === written);
  if (match !== undefined) return match;
  const advice = didYouMean(written, known) ?? `Use ${listed(known.map(code), 'or')}.`;
  throw new Failure(`Unknown ${what} ${code(written)}. ${advice}`);
}

// Not strict, since Node's own complaints run to several lines and offer no nearest word.
export const tokenise = (args: string[]) => parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens;

/** Refuses an option that is not among those `known` to the command. */
export function readOptions(command: string, known: readonly Option[], args: string[]): Omit<Written, 'operands'> {
  const values = new Map<Option, string[]>();
  for (const token of tokenise(args)) {
    if (token.kind !== 'option') continue;
    const name = known.find((candidate) => candidate === token.name);
    if (name === undefined) {
      const [written = ''] = (args[token.index] ?? '').split('=');
      const advice =
        didYouMean(
          written,
          known.map((each) => `--${each}`),
        ) ?? `See \`poolguard ${command} --help\`.`;
      throw new Failure(`${code(`poolguard ${command}`)} has no option ${code(written)}. ${advice}`);
    }
    const { value = '', inlineValue } = token;
    const lacksValue = value === '' || (value.startsWith('-') && !inlineValue);
    if (OPTIONS[name].type === 'string' && lacksValue) throw new Failure(`${code(token.rawName)} needs a value.`);
    if (name === 'fetch-modules' && inlineValue) throw new Failure(`${code(token.rawName)} takes no value.`);
    values.set(name, [...(values.get(name) ?? []), value]);
  }
  const all = (name: Option) => values.get(name) ?? [];
  return { all, last: (name) => all(name).at(-1), has: (name) => values.has(name) };
}

export function onlyOperand(
  command: string,
  what: string,
  { operands: [operand, extra] }: Written,
): string | undefined {
  if (extra === undefined) return operand;
  throw new Failure(`${code(`poolguard ${command}`)} takes one ${what}, but was also given ${code(extra)}.`);
}
