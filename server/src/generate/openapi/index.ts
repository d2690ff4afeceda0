import type { Generator } from '../generator.js';
import { definitionsFile } from './definitions-output.js';
import { definitionFilesOf } from './definitions.js';
import { modelNameFilesOf, modelNamesFile } from './model-names.js';
import { outputsFor } from './output.js';
import { reportFile } from './report-output.js';

/** What openapi-gen writes: the definitions, the list of API rule violations and the model names. */
export const openApi: Generator = {
  outputsOf: (snapshot, past) =>
    [
      ...definitionFilesOf(snapshot).map((file) => definitionsFile(snapshot, file, past)),
      ...definitionFilesOf(snapshot).flatMap((file) => reportFile(snapshot, file) ?? []),
      ...modelNameFilesOf(snapshot).map((file) => modelNamesFile(snapshot, file)),
    ].flatMap((generated) => outputsFor(snapshot, generated)),
};
