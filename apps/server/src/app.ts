import swagger from '@fastify/swagger';
import { KeyRing, type Tracker } from '@knowtrace/tracker';
import { fastify, LogController, type LogLevel } from 'fastify';
import { jsonSchemaTransform, validatorCompiler } from 'fastify-type-provider-zod';
import { version } from '../package.json';
import { guard } from './access.js';
import { answerError, refuse } from './errors.js';
import { LIMITS } from './limits.js';
import { observe } from './observe.js';
import { addAnswerRoutes } from './routes/answers.js';
import { addConceptRoutes } from './routes/concepts.js';
import { addKeyRoutes } from './routes/keys.js';
import { addLearnerRoutes } from './routes/learners.js';
import { addModelRoutes } from './routes/models.js';
import { addOpenRoutes } from './routes/open.js';
import type { App } from './routes/route.js';

export interface AppOptions {
  /** An admin key that this server accepts besides the stored ones. It is not stored. */
  readonly key?: string;
  /** For each key. */
  readonly requestsPerSecond?: number;
  /** Of the JSON lines on standard error. `debug` logs every request; the default is `info`. */
  readonly logLevel?: LogLevel;
}

export async function createApp(tracker: Tracker, options: AppOptions): Promise<App> {
  const { key, requestsPerSecond = LIMITS.requestsPerSecond, logLevel = 'info' } = options;
  const app: App = fastify({
    // The console ignores a failed write, so a full disk under the log does not end the service.
    logger: { level: logLevel, stream: { write: (line) => console.error('%s', line.trimEnd()) } },
    // Fastify's own lines hold the URL, and with it a learner's id.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 60_000,
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: answerError,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(() => JSON.stringify);
  app.setErrorHandler(answerError);
  app.setNotFoundHandler((_request, reply) => {
    refuse(reply, 404, 'There is no such route. See /openapi.json.');
  });
  // Many clients name JSON as the type of every request, also of one without a body.
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, body, done) => (body === '' ? done(null) : parseJson(request, body, done)),
  );
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Knowtrace', version },
      components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
    },
    transform: jsonSchemaTransform,
  });

  const countAnswers = observe(app, tracker);
  addOpenRoutes(app, tracker);
  const addKeyedRoutes = async (v1: App) => {
    v1.addHook('onRequest', guard(new KeyRing(tracker.store.db), requestsPerSecond, key));
    addAnswerRoutes(v1, tracker, countAnswers);
    addLearnerRoutes(v1, tracker);
    addConceptRoutes(v1, tracker);
    addModelRoutes(v1, tracker);
    addKeyRoutes(v1, tracker);
  };
  await app.register(addKeyedRoutes, { prefix: '/v1' });
  return app;
}
