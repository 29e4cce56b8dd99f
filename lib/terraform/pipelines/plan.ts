// What a pipeline's commands say of the plan that they make.
import { assignmentsIn, isKnown, tfVarsIn, type Assignment } from '../assignments.js';
import type { TerraformCommand } from './scripts.js';
import { splitWords } from './shell.js';

export interface PlanInputs {
  readonly assignments: readonly Assignment[];
  readonly tfVars: readonly Assignment[];
  readonly workspace: string | undefined;
  /** Only for a plan whose arguments cannot be told: the variables that its scripts may set by name. */
  readonly mayOverride?: ReadonlySet<string> | undefined;
}

export const variablesSetBy = ({ assignments, tfVars, mayOverride }: PlanInputs): string[] => [
  ...[...assignments, ...tfVars].flatMap((one) => (one.kind === 'var' ? [one.name] : [])),
  ...(mayOverride ?? []),
];

/** Stands for a plan that is made in a way which cannot be followed. `hints` is what was seen on the way. */
export const untoldPlan = (hints: readonly PlanInputs[]): PlanInputs => ({
  assignments: [],
  tfVars: [],
  workspace: undefined,
  mayOverride: new Set(hints.flatMap(variablesSetBy)),
});

/** The plan that Terraform makes in a folder, given its arguments and the variables of its process. */
export function planWith({
  command,
  args,
  variables,
  folder,
  workspace,
}: Omit<TerraformCommand, 'isPlain'>): PlanInputs {
  const implied = ['TF_CLI_ARGS', `TF_CLI_ARGS_${command}`].flatMap((name) => variables.get(name) ?? []);
  const selected = variables.get('TF_WORKSPACE')?.text ?? workspace;
  return {
    assignments: assignmentsIn([...implied.flatMap((text) => splitWords(text, new Map())), ...args], folder),
    tfVars: tfVarsIn(variables),
    workspace: selected && isKnown(selected) ? selected : undefined,
  };
}
