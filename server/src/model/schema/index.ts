export { schemasOf, type Schemas } from './derive.js';
export { isClosed, resolvePath, type PathStep, type ResolvedPath } from './json-path.js';
export { jsonOf, type Json, type Keyword, type Keywords, type Origin, type Setting } from './keywords.js';
export { placesOf, type Place } from './places.js';
export { jsonTagOf } from './presence.js';
export type { DeclaredField, Members, Property, Schema } from './schema.js';
export { OBJECT_META } from './well-known.js';
