import { windowsAdminCredentials } from '../../../../../lib/platforms/aks/rules/windows-admin-credentials.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, aksModule, block, cluster, pool, windows } from '../fixtures.js';

const profile = (user, password = UNKNOWN) =>
  cluster(block('windows_profile', `admin_username = "${user}"`, `admin_password = ${password}`));

testRule(windowsAdminCredentials, {
  fails: {
    'a short password': { files: profile('ops', '"Tiny1!"'), at: 'admin_password', says: 'too short' },
    'a long password': { files: profile('ops', `"${'x'.repeat(124)}"`), at: 'admin_password', says: 'too long' },
    'a password that only old clusters keep': {
      files: profile('ops', '"Thirteen-chrs"'),
      at: 'admin_password',
      severity: 'warning',
    },
    'a reserved name': { files: profile('Administrator') + windows(), at: 'admin_username', says: 'reserved' },
    'a final full stop': { files: profile('ops.') + windows(), at: 'admin_username', says: 'full stop' },
    'a long name': { files: profile('o'.repeat(21)) + windows(), at: 'admin_username', says: 'more than 20' },
    "a module's inputs": {
      files: aksModule(
        '11.5.0',
        'windows_profile = { admin_username = "ops" }',
        'windows_profile_admin_password = "Tiny1!"',
      ),
      at: 'admin_password',
    },
  },
  quiet: {
    'no profile': cluster() + windows(),
    'good credentials': profile('ops', '"Fourteen-chars"') + windows(),
    'a reserved name without a Windows pool': profile('admin') + pool(),
    'a password that is partly unknown': profile('ops', `"A1!\${${UNKNOWN}}"`),
    'an empty default for the password': block('variable "password"', 'default = ""') + profile('ops', 'var.password'),
    'a password that the module does not use': aksModule('11.5.0', 'windows_profile_admin_password = "Tiny1!"'),
  },
});
