import { relativeTo, renderJson, renderPools } from '../../../lib/engine.js';
import { analyse } from '../analyse.js';
import type { PoolsInvocation } from '../arguments/check.js';
import { EXIT, type Result } from '../result.js';
import { standardOutput } from '../terminal.js';

export async function runPools(invocation: PoolsInvocation): Promise<Result> {
  const analysis = await analyse(invocation);
  const report = relativeTo(analysis.scope, analysis.report);
  const { pools, elasticPools, unchecked } = report;
  const output =
    invocation.format === 'json'
      ? renderJson({ pools, elasticPools, unchecked })
      : renderPools(report, standardOutput());
  return { output, exitCode: EXIT.passed };
}
