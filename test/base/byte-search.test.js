import assert from 'node:assert/strict';
import { includesText } from '../../server/src/base/byte-search.js';

describe('searching bytes', () => {
  const text = 'esources.K8sResourceClient // größe\nresources.K8sResourceKey{}';
  const bytes = Buffer.from(text);

  it('finds every part of a text', () => {
    for (let start = 0; start < text.length; start++)
      for (let end = start; end <= text.length; end++) assert.ok(includesText(bytes, text.slice(start, end)));
  });

  it('is not misled by the rare part of a needle alone', () => {
    for (const needle of ['resources.K8sResourceClient', 'K8sResourceKey{} ', 'xK8s', 'grüße'])
      assert.equal(includesText(bytes, needle), false, needle);
  });
});
