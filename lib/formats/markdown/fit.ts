/** A part of a document whose items can be cut short. */
export interface Section {
  readonly count: number;
  /** Renders an item only when it is asked for, since few of a long list are shown. */
  readonly items: () => Iterator<string, void>;
  /** Puts the items that are shown under their heading. */
  readonly frame: (items: string) => string;
}

export function section<T>(all: readonly T[], render: (item: T) => string, frame: Section['frame']): Section {
  function* items(): Iterator<string, void> {
    for (const item of all) yield render(item);
  }
  return { count: all.length, items, frame };
}

const bytes = (text: string): number => Buffer.byteLength(text);
const leftOut = (count: number): string => `\n\n…and ${count} more.`;

/**
 * The sections that have items, in at most `maxBytes`. They take turns to add an item, so that a long one
 * crowds out no other, and each says how many it left out.
 */
export function fit(sections: readonly Section[], maxBytes: number): string {
  const drafts = sections
    .filter(({ count }) => count > 0)
    .map((part) => ({ ...part, rest: part.items(), shown: new Array<string>() }));
  let room = drafts.reduce((left, { frame, count }) => left - bytes(`${frame(leftOut(count))}\n\n`), maxBytes);

  const growing = new Set(drafts);
  while (growing.size > 0) {
    for (const draft of growing) {
      const next = draft.rest.next();
      if (next.done || bytes(next.value) >= room) {
        growing.delete(draft);
        continue;
      }
      draft.shown.push(next.value);
      room -= bytes(next.value) + 1;
    }
  }

  return drafts
    .map(({ frame, shown, count }) =>
      frame(shown.join('\n') + (shown.length < count ? leftOut(count - shown.length) : '')),
    )
    .join('\n\n');
}
