// Each of these throws `HclSyntaxError`, and nothing else, on text that it cannot read.
import type { Expression, HclFile } from './ast.js';
import { readJsonBody } from './json/body.js';
import { readJson } from './json/value.js';
import { readWholeExpression, readWholeFile } from './native/read.js';
import { Scanner } from './native/scanner.js';
import { readBareTemplate } from './native/template.js';
import type { Source } from './source.js';

/** Reads native syntax, or JSON syntax when the path ends in `.json`. */
export function parseFile(source: Source): HclFile {
  if (source.path.endsWith('.json')) return { body: readJsonBody(source), comments: [] };
  return readWholeFile(new Scanner(source));
}

export function parseExpression(source: Source): Expression {
  return readWholeExpression(new Scanner(source));
}

/** Reads a template that has no quotes around it, as `templatefile` does. */
export function parseTemplate(source: Source): Expression {
  return readBareTemplate(new Scanner(source));
}

/** Reads plain JSON, whose strings are never templates. */
export function parseJsonValue(source: Source): Expression {
  return readJson(source);
}
