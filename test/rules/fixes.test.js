import { assertFixes, fixesOnPage, ruleCodes } from '../support/fixes.js';

describe("the fixes on the rules' pages", () => {
  for (const code of ruleCodes) {
    it(`${code}: each removes its finding and adds none`, () => {
      for (const { files, finding } of fixesOnPage(code)) assertFixes(files, finding);
    });
  }
});
