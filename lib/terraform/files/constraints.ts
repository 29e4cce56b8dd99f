import type { Attribute, Body, Expression } from '../../hcl/ast.js';
import { attributeOf, blocksOf } from './syntax.js';

/** A provider's version constraint or, in a lock file, its version. */
export interface Constraint {
  /** The last part of the provider's source. */
  readonly type: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const typeOf = (source: string): string => source.slice(source.lastIndexOf('/') + 1).toLowerCase();

const constraint = (source: string, version: Expression | undefined): Constraint[] =>
  version?.kind === 'string'
    ? [{ type: typeOf(source), text: version.value, start: version.start, end: version.end }]
    : [];

function requirement({ name, value }: Attribute): Constraint[] {
  if (value.kind !== 'object') return constraint(name, value);
  const item = (wanted: string) => value.items.find(({ key }) => key.kind === 'string' && key.value === wanted)?.value;
  const source = item('source');
  return constraint(source?.kind === 'string' ? source.value : name, item('version'));
}

/** Those of `required_providers`, and the `version` of `provider` blocks, which is also how a lock file is written. */
export function constraintsIn(body: Body): Constraint[] {
  const required = blocksOf(body, 'terraform')
    .flatMap((block) => blocksOf(block.body, 'required_providers'))
    .flatMap((block) => block.body.attributes.flatMap(requirement));
  const configured = blocksOf(body, 'provider').flatMap((block) =>
    constraint(block.labels[0] ?? '', attributeOf(block.body, 'version')?.value),
  );
  return [...required, ...configured];
}
