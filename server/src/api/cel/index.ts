export { celCursorAt } from './cursor.js';
export type { CelFunction } from './functions.js';
export type { CelType } from './types.js';
