import { windowsMachineType } from '../../../../../lib/platforms/gke/rules/windows-machine-type.js';
import { testRule } from '../../../../support/rule.js';
import { classic, entry, WINDOWS, windowsList, withNodes } from '../fixtures.js';

const on = (machine) => withNodes(WINDOWS, `machine_type = "${machine}"`);

testRule(windowsMachineType, {
  fails: {
    Arm: { files: on('c4a-standard-8'), at: 'c4a', says: 'Arm machine' },
    'a shared core': { files: on('g1-small'), at: 'g1-small', says: 'too small' },
    'a newer series': { files: on('n4-standard-4'), at: 'n4-', severity: 'warning' },
    'an entry of the module': {
      files: classic(windowsList(entry('win', WINDOWS, 'machine_type = "t2a-standard-4"'))),
      at: 't2a',
    },
  },
  quiet: {
    't2d, which is x86': on('t2d-standard-4'),
    'an unfamiliar series': on('q9-standard-4'),
    'the default': withNodes(WINDOWS),
    'Linux on Arm': withNodes('machine_type = "t2a-standard-4"'),
  },
});
