import type { Layout } from '../../layers/layout.js';
import { controllerGen } from './controller-gen.js';
import { calicoRegistries } from './detect.js';
import { configTag } from './felix/assist.js';
import { felixReference } from './felix/reference/index.js';
import { calicoctlColumns } from './fields/columns.js';
import { felixEnvironment, felixParameter, felixParameterName, felixParityTest } from './fields/parameter.js';
import { felixRules } from './felix/rules/index.js';
import { paths } from './paths.js';
import { calicoctlColumn } from './rules/calicoctl-column.js';
import { goOnlyValidation } from './rules/go-only-validation.js';
import { kindConstantValue } from './rules/kind-constant-value.js';
import { needlessUpdateProcessor } from './rules/needless-update-processor.js';
import { wrapperDrift } from './rules/wrapper-drift.js';

export const calico: Layout = {
  registriesIn: calicoRegistries,
  paths,
  fieldLayers: [calicoctlColumns, felixParameter, felixEnvironment, felixParameterName, felixParityTest],
  modules: controllerGen.modules,
  controllerGen,
  tags: [configTag],
  generators: [felixReference],
  rules: [needlessUpdateProcessor, kindConstantValue, calicoctlColumn, goOnlyValidation, ...felixRules, wrapperDrift],
};
