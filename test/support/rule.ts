import { describe, expect, test } from 'vitest';
import { applyFix, asFiles, reportOn } from './check.js';

const asCase = (input) => (typeof input === 'string' || !input.files ? { files: input } : input);

/**
 * Declares a rule's tests, as `{ name: case }`. A case is `{ files, base? }`, or just the files when it is quiet.
 * A failing one gives exactly one finding of the rule (or `count`), and says of it:
 * - `at`: text on the line that it points at;
 * - `severity`, when that is not the rule's;
 * - `says`: text of its message, consequence or help;
 * - `related`: text on the line of each of its related places;
 * - `fixed`: text of the line that its fix writes. The fix is applied, and must end the finding. Without this, no
 *   fix may be offered;
 * - `without`: rules that must not report the same cause.
 */
export function testRule(rule, { fails, quiet }) {
  const findingsOn = async (files, base) => {
    const { findings } = await reportOn(files, { base });
    expect(findings.filter((finding) => finding.rule === 'terraform-syntax')).toEqual([]);
    return { all: findings, own: findings.filter((finding) => finding.rule === rule.id) };
  };

  describe(rule.id, () => {
    test.each(Object.entries(fails))('reports %s', async (_, expected) => {
      const files = asFiles(expected.files);
      const { all, own } = await findingsOn(files, expected.base);
      expect(own).toHaveLength(expected.count ?? 1);

      const [{ file, line, severity, message, consequence, help, related, fix }] = own;
      expect(files[file].split('\n')[line - 1]).toContain(expected.at);
      expect(severity).toBe(expected.severity ?? rule.severity);
      if (expected.says) expect([message, consequence, help].join(' ')).toContain(expected.says);
      if (expected.related)
        expect(related.map((place) => files[place.file].split('\n')[place.line - 1])).toEqual(
          expected.related.map((text) => expect.stringContaining(text)),
        );
      for (const other of expected.without ?? []) expect(all.map((finding) => finding.rule)).not.toContain(other);

      if (!expected.fixed) return expect(fix).toBeUndefined();
      expect(fix?.lines.join('\n')).toContain(expected.fixed);
      expect((await findingsOn(applyFix(files, fix), expected.base)).own).toHaveLength(own.length - 1);
    });

    test.each(Object.entries(quiet))('is quiet on %s', async (_, input) => {
      const { files, base } = asCase(input);
      expect((await findingsOn(files, base)).own).toEqual([]);
    });
  });
}
