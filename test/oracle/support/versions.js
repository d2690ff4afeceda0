import { NEWEST_CONTROLLER_GEN } from '../../../server/src/catalog/index.js';

/** Calico's pin and the newest, unless ORACLE_CONTROLLER_GEN lists others, separated by commas. */
export const CONTROLLER_GEN_VERSIONS = process.env.ORACLE_CONTROLLER_GEN?.split(',') ?? [
  'v0.18.0',
  NEWEST_CONTROLLER_GEN,
];
