/** From least to most severe. */
export const SEVERITIES = ['note', 'warning', 'error'] as const;

export type Severity = (typeof SEVERITIES)[number];

export const isAtLeast = (severity: Severity, floor: Severity): boolean =>
  SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(floor);

export const atMost = (severity: Severity, ceiling: Severity): Severity =>
  isAtLeast(severity, ceiling) ? ceiling : severity;
