import type { Attribute } from '../../hcl/ast.js';
import { code } from '../../prose.js';
import { evaluate } from '../expressions/evaluate.js';
import type { Scope } from '../expressions/scope.js';
import { fileReader } from '../files/reader.js';
import type { Revision } from '../files/revision.js';
import type { Budget } from '../limits.js';
import { passedOn, unknownValue, type Value } from '../values/value.js';

export interface VarFileLayer {
  readonly path: string;
  readonly doubt?: string | undefined;
}

/** What a stack of var files assigns, later ones winning. One that cannot be read may assign anything. */
export function assignedBy(
  revision: Revision,
  layers: readonly VarFileLayer[],
  budget: Budget,
): (name: string) => Value | undefined {
  const scope: Scope = {
    lookUp: (name, at) => unknownValue(`a var file cannot refer to ${code(name)}`, { role: 'expression', span: at }),
    files: fileReader(revision, '.'),
    budget,
  };
  const assignments = new Map<string, { line: Attribute; doubt: string | undefined }>();
  let unread: Value | undefined;
  for (const { path, doubt } of layers) {
    const file = revision.parse(path);
    if ('body' in file) {
      for (const line of file.body.attributes) assignments.set(line.name, { line, doubt });
    } else {
      assignments.clear();
      unread = unknownValue(`the var file ${code(path)} was not read, as ${file.unreadable}`);
    }
  }
  return (name) => {
    const { line, doubt } = assignments.get(name) ?? {};
    return line ? passedOn(evaluate(line.value, scope), { role: 'argument', span: line, name, doubt }) : unread;
  };
}

/** One of a Terragrunt unit's inputs. Terragrunt does not pass on a null. */
export function unitInput(inputs: Value | undefined, name: string): Value | undefined {
  if (!inputs || !('entries' in inputs || inputs.kind === 'unknown')) return undefined;
  const entry = inputs.entries?.get(name);
  if (entry) return entry.kind === 'null' ? undefined : { ...entry, sensitive: inputs.sensitive ?? entry.sensitive };
  return inputs.kind === 'unknown' ? unknownValue(inputs.reason, inputs.origin) : undefined;
}
