import type { Attribute, Block, Expression } from '../../hcl/ast.js';
import type { Span } from '../../hcl/source.js';
import { isOverride } from '../files/relevance.js';
import { attributeOf, blocksOf } from '../files/syntax.js';
import { Versions } from '../versions.js';
import type { Module } from './module.js';

const typeOf = (source: string): string => source.slice(source.lastIndexOf('/') + 1).toLowerCase();

function versionsIn(written: Expression | undefined): Versions | undefined {
  return written?.kind === 'string' ? Versions.allowedBy(written.value, { role: 'literal', span: written }) : undefined;
}

function requirement({ name, value }: Attribute): { type: string; version: Expression | undefined } {
  if (value.kind !== 'object') return { type: name, version: value };
  const item = (wanted: string) => value.items.find(({ key }) => key.kind === 'string' && key.value === wanted)?.value;
  const source = item('source');
  return { type: source?.kind === 'string' ? typeOf(source.value) : name, version: item('version') };
}

function constraintsOf({ others }: Module, type: string): Versions[] {
  const required = others
    .filter((block) => block.type === 'terraform')
    .flatMap(({ body }) => blocksOf(body, 'required_providers'))
    .flatMap(({ body }) => body.attributes)
    .filter((attribute) => requirement(attribute).type === type);
  const override = required.findLast(({ source }: Span) => isOverride(source.path));
  const legacy = others.filter((block) => block.type === 'provider' && block.labels[0] === type);
  return [
    ...(override ? [override] : required).map((attribute) => requirement(attribute).version),
    ...legacy.map(({ body }) => attributeOf(body, 'version')?.value),
  ].flatMap((written) => versionsIn(written) ?? []);
}

/**
 * The versions that a provider may have: the locked one, else all that every module allows. A lock that the
 * constraints exclude is one that `terraform init` refuses until it is upgraded, so it does not count.
 */
export function providerVersions(type: string, lock: readonly Block[], modules: readonly Module[]): Versions {
  const constraints = modules.flatMap((module) => constraintsOf(module, type));
  const allowed = constraints.reduce<Versions | undefined>((all, one) => all?.and(one), Versions.any);
  const entry = lock.find((block) => block.type === 'provider' && typeOf(block.labels[0] ?? '') === type);
  const locked = entry && versionsIn(attributeOf(entry.body, 'version')?.value);
  if (!allowed) return locked ?? Versions.any;
  return locked?.and(allowed) ?? allowed;
}
