// What `${{ … }}` comes to in a workflow. Only a plain name is looked up: any other expression is a parameter.
import type { Word } from '../assignments.js';
import type { Combination } from './actions-matrix.js';
import type { Parameters } from './run.js';
import { replaced, type ShellVariables } from './shell.js';
import { entriesOf, scalarIn } from './yaml-words.js';

const EXPRESSION = /\$\{\{((?:[^}]|\}(?!\})){0,500})\}\}/g;
const COMPARISON = /^([\w.-]+) *([=!])= *'([^']*)'$/;

const nameIn = (expression: string): string => expression.trim().replace(/^github\.event\.inputs\./, 'inputs.');

export class WorkflowContext {
  constructor(
    private readonly parameters: Parameters,
    readonly values: Combination = new Map(),
  ) {}

  /** The variables of a step's process. */
  get variables(): ShellVariables {
    return new Map(
      [...this.values].flatMap(([name, word]) => (name.startsWith('env.') ? [[name.slice(4), word]] : [])),
    );
  }

  /** The text of a YAML value, with its expressions filled in. */
  word(node: unknown): Word | undefined {
    const written = scalarIn(node);
    return written && this.#filled(written);
  }

  /** The entries of an `env` or `with` mapping, each under its name in expressions. */
  entries(space: string, node: unknown): Combination {
    return new Map(
      entriesOf(node).flatMap(([name, value]) => {
        const word = this.word(value);
        return word ? [[`${space}.${name}`, word]] : [];
      }),
    );
  }

  with(values: Combination): WorkflowContext {
    const filled = [...values].map(([name, word]) => [name, this.#filled(word)] as const);
    return values.size === 0 ? this : new WorkflowContext(this.parameters, new Map([...this.values, ...filled]));
  }

  /** Whether an `if` lets this combination through. Nothing when it picks among them in a way that is not plain. */
  admits(condition: unknown): boolean | undefined {
    const text = nameIn((scalarIn(condition)?.text ?? '').replace(/^\s*\$\{\{|\}\}\s*$/g, ''));
    const [, name = '', operator, other = ''] = COMPARISON.exec(text) ?? [];
    const value = this.values.get(name)?.text;
    if (value !== undefined && !/[\0\p{Co}]/u.test(value))
      return (value.toLowerCase() === other.toLowerCase()) === (operator === '=');
    if (text === 'false') return false;
    return text.match(/\b(matrix|inputs|env)\.[\w.-]+/g)?.some((one) => this.values.has(one)) ? undefined : true;
  }

  #filled({ text, span }: Word): Word {
    const valueOf = (expression: string) => this.values.get(nameIn(expression));
    const [first] = text.matchAll(EXPRESSION);
    return {
      text: replaced(text, EXPRESSION, (_, inner = '') => valueOf(inner)?.text ?? this.parameters.named(nameIn(inner))),
      span: (first?.[0] === text ? valueOf(first[1] ?? '')?.span : undefined) ?? span,
    };
  }
}
