export * from './client.js';
export { LIMITS } from './limits.js';
export { type Server, type ServerOptions, startServer } from './server.js';
