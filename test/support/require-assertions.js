// Mocha's root hooks: a test that passes without running an assertion fails.
import assert from 'node:assert/strict';

/** These check that a test is set up right, which says nothing about its result. */
const SET_UP = /[\\/]support[\\/](analysis|cases|workspace)\.js/;

let hasAsserted = false;

// A getter, since a wrapper would put its own source into the message of a failed `assert.ok`.
for (const [name, method] of Object.entries(assert)) {
  if (!/^[a-z]/.test(name)) continue;
  Object.defineProperty(assert, name, {
    get() {
      hasAsserted ||= !SET_UP.test(new Error().stack.split('\n')[2]);
      return method;
    },
  });
}

function failure() {
  return hasAsserted ? undefined : new Error('This test ran no assertion of node:assert/strict.');
}

export const mochaHooks = {
  // Failing the test itself, rather than a hook after it, lets the rest of its suite run.
  beforeEach() {
    const test = this.currentTest;
    const { fn } = test;
    test.fn = function (done) {
      hasAsserted = false;
      if (test.async) return fn.call(this, (error) => done(error ?? failure()));
      return Promise.resolve(fn.call(this)).then(() => failure() && Promise.reject(failure()));
    };
  },
};
