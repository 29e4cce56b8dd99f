import { code, listed } from '../../../lib/engine.js';
import { HELP } from '../help.js';
import { Failure } from '../result.js';
import { AUDIT_OPTIONS, auditInvocation } from './audit.js';
import { CHECK_OPTIONS, checkInvocation, POOLS_OPTIONS, poolsInvocation } from './check.js';
import { DOCTOR_OPTIONS, doctorInvocation } from './doctor.js';
import { EXPLAIN_OPTIONS, explainInvocation } from './explain.js';
import { oneOf, readOptions, tokenise, type Option } from './options.js';

const COMMANDS = ['check', 'pools', 'audit', 'doctor', 'explain'] as const;

const SYNTAX = {
  check: { options: CHECK_OPTIONS, read: checkInvocation },
  pools: { options: POOLS_OPTIONS, read: poolsInvocation },
  audit: { options: AUDIT_OPTIONS, read: auditInvocation },
  doctor: { options: DOCTOR_OPTIONS, read: doctorInvocation },
  explain: { options: EXPLAIN_OPTIONS, read: explainInvocation },
};

export type Invocation =
  | ReturnType<(typeof SYNTAX)[keyof typeof SYNTAX]['read']>
  | { readonly command: 'help'; readonly text: string }
  | { readonly command: 'version' };

export function parseCommandLine(args: string[]): Invocation {
  const tokens = tokenise(args);
  // Terraform's `-var-file` reads as a group of short options, and one of them would be `-v`.
  const asks = (name: Option): boolean =>
    tokens.some((token) => token.kind === 'option' && token.name === name && args[token.index] === token.rawName);
  const [first, ...operands] = tokens.flatMap((token) => (token.kind === 'positional' ? [token.value] : []));

  if (asks('help') || first === 'help') {
    const topic = first === 'help' ? operands[0] : first;
    return { command: 'help', text: HELP[COMMANDS.find((command) => command === topic) ?? 'general'] };
  }
  if (asks('version')) return { command: 'version' };
  if (first === undefined) {
    const problem = args[0] === undefined ? 'Name a command' : `${code(args[0])} is no command. Name one`;
    throw new Failure(`${problem}: ${listed(COMMANDS, 'or')}. See \`poolguard --help\`.`);
  }
  const command = oneOf('command', first, COMMANDS);
  const { options, read } = SYNTAX[command];
  return read({ operands, ...readOptions(command, options, args) });
}
