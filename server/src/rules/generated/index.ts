import { staleCrd } from './stale-crd.js';
import { staleGeneratedField } from './stale-generated-field.js';

export const generatedRules = [staleCrd, staleGeneratedField];
