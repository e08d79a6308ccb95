export { readModelFile, rethrowFileError, writeFileAtomically, writeModelFile } from './files.js';
export { shareLog } from './share.js';
