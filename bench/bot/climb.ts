export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The least-squares slope for every 1,000 samples. The first fifth is left out, since the process warms up in it. */
export function climbOf(samples: number[]): number {
  const warm = samples.slice(Math.floor(samples.length / 5));
  const middle = (warm.length - 1) / 2;
  const covariance = mean(warm.map((value, index) => (index - middle) * value));
  return (1000 * covariance) / mean(warm.map((_, index) => (index - middle) ** 2));
}
