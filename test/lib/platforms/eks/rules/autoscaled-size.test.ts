import { nodeGroup } from '../../../../../lib/platforms/eks/examples.js';
import { eksNeverSettles } from '../../../../../lib/platforms/eks/rules/never-settles.js';
import { block, file } from '../../../../../lib/rules/examples.js';
import { testRule } from '../../../../support/rule.js';

const AUTOSCALER = 'resource "helm_release" "scaler" { chart = "cluster-autoscaler" }';
const group = (most, ...lines) =>
  nodeGroup(block('scaling_config', 'min_size = 2', 'desired_size = 2', `max_size = ${most}`), ...lines);

testRule(eksNeverSettles, {
  fails: {
    'a size beside the autoscaler': { files: file(AUTOSCALER, group(5)), at: 'desired_size', related: ['scaler'] },
  },
  quiet: {
    'no autoscaler': group(5),
    'equal bounds': file(AUTOSCALER, group(2)),
    'an ignored size': file(AUTOSCALER, group(5, 'lifecycle { ignore_changes = [scaling_config[0].desired_size] }')),
  },
});
