import { groupBy } from '../../grouping.js';
import { sourceText, type Span } from '../../hcl/source.js';
import { oncePer } from '../../lazy.js';
import type { Site, Subject } from '../../model/model.js';
import type { Revision } from '../../terraform/files/revision.js';
import { firstStepOf } from '../../terraform/values/origin.js';
import type { Fix } from '../report.js';
import { enclosing } from './enclosing.js';
import { excerptOf, type Secrets } from './excerpt.js';
import type { Detection } from './detect.js';

const spotOf = ({ source, start }: Span) => `${source.path}:${start}`;

/** Each block or entry, as often as it declares a subject. */
const declarations = oncePer((subjects: readonly Subject[]) => {
  const spans = subjects.flatMap((subject) => firstStepOf(subject.origin)?.span ?? []);
  return groupBy(spans, spotOf);
});

/** Whether a literal lies inside the block or object that declares the subject, and that declares nothing else. */
function isOwn(literal: Span, { subject, siblings }: Detection, site: Site, revision: Revision): boolean {
  const declaration = firstStepOf(subject.origin)?.span;
  if (declaration?.source.path !== literal.source.path) return false;
  const isShared = (subjects: readonly Subject[]) => (declarations(subjects).get(spotOf(declaration))?.length ?? 0) > 1;
  if (isShared(siblings) || isShared(site.pools)) return false;
  return (
    declaration.start !== literal.start && enclosing(revision, literal).some(({ start }) => start === declaration.start)
  );
}

/** A rule's edit as whole lines, where it changes one literal of one subject and harms no live pool. */
export function fixOf(detection: Detection, site: Site, revision: Revision, secrets: Secrets): Fix | undefined {
  const { fix: edit } = detection.fault;
  if (!edit || (edit.disrupts && !detection.isAdded)) return undefined;
  const { raw } = edit.setting;
  const step = firstStepOf(edit.setting.origin);
  if (step?.role !== 'literal' || step.span.source.isRemote || !('value' in raw)) return undefined;
  // The literal must be the value itself, not something that an adapter made it from.
  if (![String(raw.value), JSON.stringify(String(raw.value))].includes(sourceText(step.span))) return undefined;
  if (!isOwn(step.span, detection, site, revision) || !excerptOf(step.span, secrets, step.span)) return undefined;

  const { source, start, end } = step.span;
  const { line, column } = source.position(start);
  const text = source.line(line);
  const literal = JSON.stringify(edit.to).replace(/([$%])\{/g, '$1$1{');
  return {
    file: source.path,
    line,
    endLine: line,
    lines: [text.slice(0, column - 1) + literal + text.slice(column - 1 + end - start)],
  };
}
