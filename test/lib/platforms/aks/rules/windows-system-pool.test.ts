import { windowsSystemPool } from '../../../../../lib/platforms/aks/rules/windows-system-pool.js';
import { testRule } from '../../../../support/rule.js';
import { pool, windows } from '../fixtures.js';

testRule(windowsSystemPool, {
  fails: {
    'System mode': { files: windows('mode = "System"'), at: 'mode', fixed: '"User"' },
    'a Spot pool, once': {
      files: windows('mode = "System"', 'priority = "Spot"'),
      at: 'mode',
      fixed: '"User"',
      without: ['aks-spot-settings'],
    },
  },
  quiet: { 'the default mode': windows(), 'a Linux System pool': pool('mode = "System"') },
});
