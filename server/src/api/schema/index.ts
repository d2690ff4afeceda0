export type { Json } from '../../base/json.js';
export { jsonOf } from '../../syntax/markers/values.js';
export { schemasOf } from './schemas.js';
export { isClosed, resolvePath, type PathStep } from './json-path.js';
export type { Keyword, Setting } from './keywords.js';
export { placesOf, type Place } from './places.js';
export { jsonTagOf } from './presence.js';
export type { DeclaredField, Members, Property, Schema } from './schema.js';
export { OBJECT_META } from './well-known.js';
