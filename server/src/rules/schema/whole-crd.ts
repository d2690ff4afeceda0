import { celRules } from '../cel/index.js';
import { writtenCrds } from '../manifests/written-crds.js';
import { markerRules } from '../markers/index.js';
import { storageVersion } from '../registration/storage-version.js';
import type { Rule } from '../rule.js';
import { tagRules } from '../tags/index.js';
import { allOf, inYaml } from '../units.js';
import { schemaRules } from './index.js';
import { verdictCheck } from './verdicts.js';

const CLOSER = [...markerRules, ...tagRules, ...celRules, ...schemaRules, storageVersion];

export const wholeCrdRules: readonly Rule[] = [
  {
    code: 'unsupported-type',
    summary: 'A field has a Go type for which controller-gen writes no schema.',
    check: verdictCheck('type', CLOSER),
  },
  {
    code: 'generator-failure',
    summary: 'controller-gen fails on a marker or a field of a Kind.',
    check: verdictCheck('generator', CLOSER),
  },
  {
    code: 'invalid-crd',
    summary: 'The API server refuses a CustomResourceDefinition.',
    check: allOf(verdictCheck('server', CLOSER), inYaml(writtenCrds)),
  },
];
