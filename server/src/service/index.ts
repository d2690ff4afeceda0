// All that `lsp/` and `cli/` may ask of the engine. Nothing here knows a connection or a terminal.
export type { LinkTo, Suggestion } from '../features/assistance.js';
export { escaped as markdownText, plainText } from '../features/markdown.js';
export { signatureAt } from '../features/markers/signature.js';
export { belongsToGopls } from '../features/navigation.js';
export { indexInSteps } from '../layers/index.js';
export type { NewKindRequest } from '../refactor/scaffold/index.js';
export { briefLines, summaryLines, type Summary } from '../refactor/summary.js';
export { diagnoseInSteps, inOrder, markerFindingsIn, settingsProblemsOf, type Diagnostic } from '../rules/diagnose.js';
export {
  isAboutStaleFiles,
  STALE_CODES,
  UPDATE_GENERATED,
  withOnePerFile,
  withStaleFiles,
} from '../rules/generated/stale-files.js';
export { bySlip, withRepeatsFolded } from '../rules/repeats.js';
export { completionAt, explanationOf, kindHoverAt, quickHoverAt } from './assistance.js';
export { check, kindOfFinding, rulesBehind, type Checked } from './check.js';
export {
  compareCrds,
  crdTexts,
  crdsCalled,
  crdsOfKind,
  hasCommittedCrds,
  kindMadeOf,
  updateCrds,
  type CrdText,
} from './crd.js';
export { inEditorWords } from './editor-wording.js';
export { apiDiff } from './diff.js';
export { diffAsMarkdown } from './diff-markdown.js';
export { workspaceAt } from './engine.js';
export { fieldAtOffset, fieldNamed, isFieldPath, renameField, type FieldInfo } from './fields.js';
export { fixFor, quickFixesFor, safeFixesFor, type QuickFix } from './fixes.js';
export { compareGenerated, updateGenerated } from './generate.js';
export type { GeneratedFiles, GeneratedUpdate } from './generated.js';
export {
  checkKindName,
  findKinds,
  kindAtOffset,
  kindsCalled,
  kindsIn,
  versionsOf,
  type KindInfo,
  type LayerInfo,
} from './kinds.js';
export { definitionsOf, registrationsOf } from './navigation.js';
export { SCOPES, newKind, newKindChoices, problemWithNames } from './new.js';
export { isRefusal, placeAfter, previewOf, type Refactoring } from './refactoring.js';
export { kindNameAt, renameKind } from './rename.js';
