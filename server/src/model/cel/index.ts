export { celCursorAt, type CelCursor, type RuleContext } from './cursor.js';
export { CEL_FUNCTIONS, type CelFunction } from './functions.js';
export type { CelType } from './types.js';
