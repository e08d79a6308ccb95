export * from './audit/index.js';
export * from './compare/index.js';
export * from './parts/index.js';
export * from './risk/index.js';
export * from './study/index.js';
export * from './tour/index.js';
