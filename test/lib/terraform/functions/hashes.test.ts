import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto';
import { expect, it } from 'vitest';
import { stringValue } from '../../../../lib/terraform/values/value.js';
import { show, valueOf } from '../support/language.js';

// The key is made here, so that none is committed among the recorded answers.
it('decrypts with rsadecrypt', () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const secret = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from('héllo'));
  const names = {
    secret: stringValue(secret.toString('base64')),
    key: stringValue(privateKey.export({ type: 'pkcs1', format: 'pem' }).toString()),
  };
  expect(show(valueOf('rsadecrypt(secret, key)', names))).toBe('"héllo"');
});
