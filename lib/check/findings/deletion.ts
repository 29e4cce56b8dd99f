// What a change deletes, and where in the head that shows.
import { Source, sourceText, type Span } from '../../hcl/source.js';
import { oncePer } from '../../lazy.js';
import type { Subject } from '../../model/model.js';
import { Setting } from '../../resources/setting.js';
import { Difference } from '../../terraform/change/difference.js';
import { folderOf } from '../../terraform/files/paths.js';
import { ancestry } from '../../terraform/values/origin.js';
import { isEditable, levelsOf, placeOf, wayOf } from './places.js';

/** The lines that a change deletes are those that its undoing would add. */
const undoing = oncePer(({ base, head }: Difference) => new Difference(head.tree, base));

/** Whether the change deletes or alters the first line of a span of the base. */
export function isDeleted(span: Span, difference: Difference): boolean {
  const { file, line } = placeOf(span);
  return difference.paths.has(file) && undoing(difference).touches(file, line);
}

const lineSpan = (source: Source, line: number): Span => ({
  source,
  start: source.offset(line, source.line(line).search(/\S|$/) + 1),
  end: source.offset(line, Infinity),
});

/** The start of a file that stays in the folder of a deleted one, if possible one that the change edits. */
function neighbourOf(file: string, { head, paths }: Difference): Span | undefined {
  const files = head.filesIn(folderOf(file), 'configuration');
  const path = files.find((other) => paths.has(other)) ?? files[0];
  const source = path === undefined ? undefined : head.source(path);
  return source instanceof Source ? lineSpan(source, 1) : undefined;
}

/** The lines of the head on either side of a deleted span, or a file beside its own if that went too. */
export function linesAround(deleted: Span, difference: Difference): { above: Span; below: Span } | undefined {
  const { file, line } = placeOf(deleted);
  const path = undoing(difference).formerPath(file);
  const source = path === undefined ? undefined : difference.head.source(path);
  if (!(source instanceof Source)) {
    const neighbour = neighbourOf(file, difference);
    return neighbour && { above: neighbour, below: neighbour };
  }

  let keptAbove = 0;
  for (let old = 1; old < line; old++) if (!undoing(difference).touches(file, old)) keptAbove++;
  const last = source.position(source.text.trimEnd().length).line;
  let above = 0;
  while (keptAbove > 0 && above < last) if (!difference.touches(source.path, ++above)) keptAbove--;
  let below = above + 1;
  while (below < last && difference.touches(source.path, below)) below++;
  while (above > 1 && source.line(above).trim() === '') above--;
  return { above: lineSpan(source, Math.max(above, 1)), below: lineSpan(source, Math.min(below, last)) };
}

/** Whether the change deletes a subject's own block or entry, or those of a module call that it is in. */
export function isDeletedOutright(subject: Subject, difference: Difference): boolean {
  const levels = [...levelsOf(subject.instance)];
  const keys = levels.map(({ key }) => JSON.stringify(key));
  // An entry may have been reshaped on its way to the `for_each`. The switches that let it through are no entries.
  const entries = [...ancestry(levels.map((level) => level.arguments.element?.origin))].filter(
    ({ role, span }) => role === 'literal' && (/[{:]/.test(sourceText(span)) || keys.includes(sourceText(span))),
  );
  // Blocks inside a resource all begin alike, so that only the name shows which of them went.
  const name = 'name' in subject && subject.name instanceof Setting ? wayOf(subject.name).slice(0, 1) : [];
  return [...wayOf(subject).slice(0, 1), ...name, ...levels.map(({ origin }) => origin), ...entries].some(
    (step) => isEditable(step) && isDeleted(step.span, difference),
  );
}
