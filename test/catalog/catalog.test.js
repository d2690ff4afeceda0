import assert from 'node:assert/strict';
import { isControllerGen } from '../../server/src/catalog/availability.js';
import { allMarkers, markerNamed, NEWEST_CONTROLLER_GEN } from '../../server/src/catalog/index.js';
import { readMarker } from '../../server/src/catalog/read.js';

function read(text, target) {
  return readMarker(text, 0, { target, controllerGen: NEWEST_CONTROLLER_GEN });
}

function isSentence(text) {
  return /^\S.*\.$/.test(text);
}

describe('every marker in the catalogue', () => {
  const holds = {
    'has a name of its own': (marker) => markerNamed(marker.name) === marker,
    'has somewhere to stand': (marker) => marker.targets.length > 0 || marker.alsoOn,
    'is explained in sentences': ({ summary, trap = summary, arguments: { value, named } }) =>
      [summary, trap, value?.doc ?? summary, ...named.map(({ doc }) => doc)].every(isSentence),
    'has a version exactly if controller-gen reads it': ({ since, generators }) =>
      Boolean(since) === generators.some(isControllerGen),
    'says how gengo reads it exactly if it is shared': ({ gengo, generators }) =>
      Boolean(gengo) === (generators.some(isControllerGen) && !generators.every(isControllerGen)),
    'has an example that is read without error on each target': (marker) =>
      [undefined, ...marker.targets].every((target) => {
        const { definition, errors, ignored } = read(marker.example, target);
        return definition === marker && errors.length === 0 && !ignored;
      }),
    'is replaced, if at all, by a known marker': ({ replacedBy }) => !replacedBy || markerNamed(replacedBy),
    'is rewritten, if at all, into a valid one': ({ name, example, rewrittenAs, replacedBy }) => {
      const rewritten = rewrittenAs && read(example.replace(name, rewrittenAs));
      return !rewritten || (rewritten.name === replacedBy && rewritten.errors.length === 0);
    },
    'can be read at each stage of being typed, with every span inside it': ({ example }) =>
      [...example].every((_, index) => {
        const marker = read(example.slice(0, index + 1).trim());
        const spans = [
          marker.nameSpan,
          marker.value ?? marker,
          ...marker.errors,
          ...marker.written.map(({ value }) => value),
        ];
        return spans.every(({ start, end }) => start >= 0 && start <= end && end <= marker.end);
      }),
  };
  for (const [claim, isTrueOf] of Object.entries(holds)) {
    it(claim, () =>
      assert.deepEqual(
        allMarkers.filter((marker) => !isTrueOf(marker)).map(({ name }) => name),
        [],
      ),
    );
  }
});
