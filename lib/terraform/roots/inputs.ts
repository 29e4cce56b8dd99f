import type { Attribute, Block } from '../../hcl/ast.js';
import { parseExpression } from '../../hcl/parse.js';
import { Source } from '../../hcl/source.js';
import { HclSyntaxError } from '../../hcl/syntax-error.js';
import { code } from '../../prose.js';
import type { Assignment } from '../assignments.js';
import { evaluate } from '../expressions/evaluate.js';
import type { Scope } from '../expressions/scope.js';
import { fileReader } from '../files/reader.js';
import type { Revision } from '../files/revision.js';
import { addressOf, attributeOf } from '../files/syntax.js';
import type { Budget } from '../limits.js';
import type { Origin } from '../values/origin.js';
import {
  isMapping,
  isSequence,
  passedOn,
  stringValue,
  unknownValue,
  withOrigin,
  type UnknownValue,
  type Value,
} from '../values/value.js';

export interface Layer {
  readonly assignment: Assignment;
  readonly doubt?: string | undefined;
}

/** What a run's var files and options assign, later ones winning. A file that cannot be read may assign anything. */
export class AssignedValues {
  readonly #scope: Scope;
  /** By variable: how to get its value, and the position of the layer that sets it. */
  readonly #assigned = new Map<string, { at: number; value: (doubt: string | undefined) => Value }>();
  #unread: UnknownValue | undefined;

  constructor(
    private readonly revision: Revision,
    private readonly layers: readonly Layer[],
    declarations: ReadonlyMap<string, Block>,
    budget: Budget,
  ) {
    this.#scope = {
      // The word is not given: it may be a secret.
      lookUp: (_, at) =>
        unknownValue('a var file has a word without quotes, and cannot refer to anything', {
          role: 'expression',
          span: at,
        }),
      files: fileReader(revision, '.'),
      budget,
    };
    for (const [at, { assignment }] of layers.entries()) {
      if (assignment.kind === 'file') this.#addFile(assignment.path, at);
      if (assignment.kind === 'values') this.#addValues(assignment.values, at);
      if (assignment.kind !== 'var') continue;
      const { name, span } = assignment;
      const value = (doubt: string | undefined) => {
        const given = withOrigins(
          this.#parsed(assignment, declarations.get(name)),
          span && { role: 'expression', span },
        );
        return span ? passedOn(given, { role: 'argument', span, name, doubt: assignment.doubt ?? doubt }) : given;
      };
      this.#assigned.set(name, { at, value });
    }
  }

  get isEmpty(): boolean {
    return this.#assigned.size === 0 && !this.#unread;
  }

  value(name: string): Value | undefined {
    const assigned = this.#assigned.get(name);
    if (!assigned) return this.#unread;
    const setter = this.unseenSetterOf(name, assigned.at);
    return assigned.value(this.layers[assigned.at]?.doubt ?? (setter && `${setter} may override ${code(name)}`));
  }

  /** A unit's inputs with these values on top. */
  over(inputs: Value): Value {
    if (this.#unread) return unknownValue(this.#unread.reason, inputs.origin);
    if (this.#assigned.size === 0 || !(isMapping(inputs) || inputs.kind === 'unknown')) return inputs;
    const assigned = [...this.#assigned.keys()].flatMap((name) => {
      const value = this.value(name);
      return value ? [[name, value] as const] : [];
    });
    return { ...inputs, entries: new Map([...(inputs.entries ?? []), ...assigned]) };
  }

  /** What cannot be read and may set the variable, in prose. */
  unseenSetterOf(name: string, above = -1): string | undefined {
    return this.layers
      .map(({ assignment }, at) => (at > above && assignment.kind === 'unseen' ? assignment.maySet(name) : undefined))
      .find(Boolean);
  }

  #addValues(values: ReadonlyMap<string, Value>, at: number): void {
    for (const [name, given] of values) {
      const span = given.origin?.span;
      const value = (doubt: string | undefined) =>
        span ? passedOn(given, { role: 'argument', span, name, doubt }) : given;
      this.#assigned.set(name, { at, value });
    }
  }

  #addFile(path: string, at: number): void {
    const file = this.revision.parse(path);
    if (!('body' in file)) {
      this.#assigned.clear();
      this.#unread = unknownValue(`the var file ${code(path)} was not read, as ${file.unreadable}`);
      return;
    }
    const valueOf = (line: Attribute) => (doubt: string | undefined) =>
      passedOn(evaluate(line.value, this.#scope), { role: 'argument', span: line, name: line.name, doubt });
    for (const line of file.body.attributes) this.#assigned.set(line.name, { at, value: valueOf(line) });
  }

  /** Terraform takes the text as a string, unless the variable is declared with a type that is not primitive. */
  #parsed({ name, text, isExpression }: Assignment & { kind: 'var' }, declaration: Block | undefined): Value {
    if (text === undefined) return unknownValue(`${code(`var.${name}`)} is given a value that only the run can tell`);
    const type = declaration && attributeOf(declaration.body, 'type');
    if (!isExpression && (!type || /^(string|number|bool)$/.test(addressOf(type.value) ?? '')))
      return stringValue(text);
    try {
      return evaluate(parseExpression(new Source('', text)), this.#scope);
    } catch (error) {
      if (!(error instanceof HclSyntaxError)) throw error;
      return unknownValue(`${code(`var.${name}`)} is given a value that is not valid HCL`);
    }
  }
}

/** A value that was read from a text which is in no file, with all its parts placed where that text is given. */
function withOrigins(value: Value, origin: Origin | undefined): Value {
  if (isSequence(value)) return { ...value, origin, items: value.items.map((item) => withOrigins(item, origin)) };
  if (!isMapping(value)) return withOrigin(value, origin);
  const entries = new Map([...value.entries].map(([key, entry]) => [key, withOrigins(entry, origin)]));
  return { ...value, origin, entries, keyOrigins: undefined };
}

/** One of a Terragrunt unit's inputs. Terragrunt does not pass on a null. */
export function unitInput(inputs: Value | undefined, name: string): Value | undefined {
  if (!inputs || !('entries' in inputs || inputs.kind === 'unknown')) return undefined;
  const entry = inputs.entries?.get(name);
  const value = entry ?? (inputs.kind === 'unknown' ? unknownValue(inputs.reason, inputs.origin) : undefined);
  if (!value || value.kind === 'null') return undefined;
  const marked = { ...value, sensitive: entry && (inputs.sensitive ?? entry.sensitive) };
  return marked.kind === 'unknown' ? { ...marked, reason: `${marked.reason}, for the input ${code(name)}` } : marked;
}
