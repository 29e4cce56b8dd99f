// Reading what Terraform itself takes from the syntax, without evaluating.
import type { Attribute, Block, Body, Expression } from '../../hcl/ast.js';
import type { Span } from '../../hcl/source.js';

export function attributeOf(body: Body, name: string): Attribute | undefined {
  for (const attribute of body.attributes) if (attribute.name === name) return attribute;
  return undefined;
}

export const blocksOf = (body: Body, type: string): Block[] => body.blocks.filter((block) => block.type === type);

export const headerOf = ({ source, start, headerEnd }: Block): Span => ({ source, start, end: headerEnd });

/** An argument that is written as a plain string, number or bool, as text. */
export function literalOf(body: Body, name: string): string | undefined {
  const value = attributeOf(body, name)?.value;
  if (value?.kind === 'number') return value.text;
  return value?.kind === 'string' || value?.kind === 'bool' ? String(value.value) : undefined;
}

/** The release that a comment after a `source` names, as update bots write it beside a commit: `# v21.3.0`. */
export function releaseNotedAfter(span: Span | undefined): string | undefined {
  const rest = span?.source.text.slice(span.end, span.end + 200) ?? '';
  const [, comment = ''] = /^[ \t]*(?:#|\/\/|\/\*)(.*)/.exec(rest) ?? [];
  const [only, other] = comment.match(/(?<![\w.])v?\d+\.\d+\.\d+(?![\w-]|\.\d)/g) ?? [];
  return other ? undefined : only;
}

export const indexStep = (key: string | number): string => `[${JSON.stringify(key)}]`;

/** A static reference such as `module.aks["eu"].pool`, spelt as addresses are. The quoted form of 0.11 counts too. */
export function addressOf(expression: Expression | undefined): string | undefined {
  switch (expression?.kind) {
    case 'variable':
      return expression.name;
    case 'string':
      return expression.value;
    case 'interpolation':
      return addressOf(expression.inner);
    case 'attribute':
      return addressOf(expression.object)?.concat(`.${expression.name}`);
    case 'index': {
      const { collection, key } = expression;
      if (key.kind === 'number') return addressOf(collection)?.concat(indexStep(Number(key.text)));
      return key.kind === 'string' ? addressOf(collection)?.concat(indexStep(key.value)) : undefined;
    }
    default:
      return undefined;
  }
}

/** Whether the value of a variable or output must never be printed. */
export const isDeclaredSensitive = ({ body }: Block): boolean =>
  literalOf(body, 'sensitive') === 'true' || literalOf(body, 'ephemeral') === 'true';
