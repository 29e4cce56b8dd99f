import { subexpressions } from '../../../lib/hcl/walk.js';

function head(node) {
  const loop = node.valueName && [node.keyName, node.valueName].filter(Boolean).join(',');
  const spreads = (node.expandsLast || node.groups) && '...';
  return [node.operator ?? node.kind, node.name, loop, spreads].filter(Boolean);
}

/** An expression with its structure spelt out: `a + b.c` is `(+ a (attribute c b))`. */
export function print(node) {
  if (node.kind === 'string') return `'${node.value}'`;
  if (node.kind === 'variable') return node.name;
  if (node.kind === 'number') return node.text;
  if (node.kind === 'splatItem') return '*';
  if (node.kind === 'bool' || node.kind === 'null') return `<${node.value ?? null}>`;
  return `(${[...head(node), ...subexpressions(node).map(print)].join(' ')})`;
}

/** A body on one line, with its attributes first. */
export function printBody({ attributes, blocks }) {
  return [
    ...attributes.map(({ name, value }) => `${name}=${print(value)}`),
    ...blocks.map(({ type, labels, body }) => `${[type, ...labels].join(':')}{${printBody(body)}}`),
  ].join(' ');
}

export function thrownBy(read: () => unknown) {
  try {
    read();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}
