import fc from 'fast-check';

const oneOf = (...texts: string[]) => fc.constantFrom(...texts);

/** A template literal whose holes are arbitraries. */
const text = (fixed: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]) =>
  fc.tuple(...holes).map((filled) => fixed.map((part, index) => part + (filled[index] ?? '')).join(''));

const many = (item: fc.Arbitrary<string>, separator: string, maxLength = 3) =>
  fc.array(item, { maxLength }).map((items) => items.join(separator));

const name = oneOf('a', 'b_1', 'c-d', 'größe', '_e', 'in', 'if', 'e1', 'true', 'null');
const gap = oneOf('', '', ' ', ' ', '\t', '\n', ' # c\n', '/* c */');
const strip = oneOf('', '', '~');
const operator = oneOf('||', '&&', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*', '/', '%');

/** The inside of a template, made of `literal` and of sequences around `expression`. */
export function templates(literal: fc.Arbitrary<string>, expression: fc.Arbitrary<string>) {
  const directive = (inner: fc.Arbitrary<string>) => text`%{${strip} ${inner} ${strip}}`;
  const flat = many(fc.oneof(literal, literal, literal, text`\${${strip}${expression}${strip}}`), '', 6);
  const condition = text`${directive(text`if ${expression}`)}${flat}${directive(oneOf('else'))}${flat}${directive(oneOf('endif'))}`;
  const loop = text`${directive(text`for k, v in ${expression}`)}${flat}${directive(oneOf('endfor'))}`;
  return many(fc.oneof(flat, flat, condition, loop), '');
}

export const quotedText = oneOf(
  'x',
  ' ',
  '  ',
  '$',
  '%',
  '$${',
  '%%{',
  '}',
  '\\n',
  '\\"',
  '\\\\',
  '\\u00e9',
  '😀',
  '#',
);
export const heredocText = oneOf(
  'x',
  ' ',
  '  ',
  '\t',
  '\n',
  '\n',
  '\n  ',
  '\n    ',
  '$',
  '%',
  '$${',
  '%%{',
  '"',
  '\\',
  'é',
  'EOT.',
);

const { body } = fc.letrec<Record<'expression' | 'body', string>>((tie) => {
  const expression = tie('expression');
  const step = fc.oneof(text`.${name}`, oneOf('.0', '.*', '[*]'), text`[${gap}${expression}]`);
  const item = text`${fc.oneof(name, text`(${expression})`, text`"${name}"`)} ${oneOf('=', ':')} ${expression}`;
  const filter = fc.oneof(oneOf(''), text` if ${expression}`);
  const label = fc.oneof(text` ${name}`, text` "${quotedText}"`);
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: 'small' },
      fc.oneof(name, oneOf('0', '1.5', '2e3', '1E-2', '"s"', '[]', '{}')),
      text`${expression} ${operator} ${expression}`,
      text`${oneOf('!', '-')}${expression}`,
      text`${expression} ? ${expression} : ${expression}`,
      text`(${gap}${expression}${gap})`,
      text`${name}${many(step, '')}`,
      text`${oneOf('f', 'provider::p::f')}(${gap}${many(expression, ',')}${oneOf('', '', '', ',', '...')})`,
      text`[${gap}${many(text`${expression},${gap}`, '')}]`,
      text`{${gap}${many(text`${item}${oneOf(',', '\n', ',\n')}`, '')}}`,
      text`[${gap}for v in ${expression} :${gap}${expression}${filter}]`,
      text`{${gap}for k, v in ${expression} : ${expression} => ${expression}${oneOf('', '...')}${filter}${gap}}`,
      text`"${templates(quotedText, expression)}"`,
      text`(<<${oneOf('', '-')}EOT\n${templates(heredocText, expression)}\n  EOT\n)`,
    ),
    body: fc.oneof(
      { maxDepth: 2 },
      text`${name} = ${expression}\n`,
      text`x = ${expression} // c\ny = ${expression}\n`,
      text`${name}${many(label, '')} { ${name} = ${expression} }\n`,
      text`${name}${many(label, '')} {\n${tie('body')}}\n${tie('body')}`,
    ),
  };
});

/** Files that use all of the syntax. Most are valid. */
export const files = body;

const insertion = oneOf(
  ...'{}[]()"\'\\$%~.,:=?*/#<>-!&|@ \t\n\r0e',
  ...[
    '',
    '',
    '',
    '',
    '',
    '...',
    '=>',
    '::',
    '${',
    '%{',
    '~}',
    '/*',
    '*/',
    '<<EOT\n',
    '\nEOT\n',
    'for ',
    '\u00a0',
    '\ud83d',
  ],
);

export const edits = fc.array(fc.record({ at: fc.nat(), length: fc.nat(2), insertion }), {
  minLength: 1,
  maxLength: 2,
});

export function applyEdits(file: string, changes: { at: number; length: number; insertion: string }[]) {
  const edited = changes.reduce((current, { at, length, insertion }) => {
    const start = at % (current.length + 1);
    return current.slice(0, start) + insertion + current.slice(start + length);
  }, file);
  // A source never holds CRLF.
  return edited.replace(/\r+\n/g, '\n');
}

export const mutatedFiles = fc.tuple(files, edits).map(([file, changes]) => applyEdits(file, changes));
