export { type Audit, type AuditOptions, audit } from './audit.js';
export { auditFidelity, type Comparison, type Fidelity } from './fidelity/fidelity.js';
export type { AuditLogs } from './logs.js';
export type { AttackCheck, CopyCheck } from './privacy/checks.js';
export { auditPrivacy, type Privacy, type Verdict } from './privacy/privacy.js';
export { checkReleaseFolder, writeRelease } from './release/folder.js';
export { prepareRelease, type Release, type ReleaseOptions } from './release/release.js';
export { auditUtility, type Utility } from './utility/utility.js';
