import type { Tracker } from '@knowtrace/tracker';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App } from './routes/route.js';

export type CountAnswers = (receipt: { accepted: number; duplicates: number }) => void;

/** Adds metrics and the request log. Both name a request by its route's pattern, which holds no id. */
export function observe(app: App, tracker: Tracker): CountAnswers {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const seconds = new Histogram({
    name: 'knowtrace_request_seconds',
    help: 'The time to answer a request',
    labelNames: ['route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  });
  const counter = (name: string, help: string) => new Counter({ name, help, registers });
  const accepted = counter('knowtrace_answers_total', 'New answers stored');
  const duplicates = counter('knowtrace_duplicates_total', 'Retries that changed nothing');
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge('knowtrace_cached_learners', 'States in memory', () => tracker.load.cachedLearners);
  gauge('knowtrace_waiting_answers', 'Answers not yet stored', () => tracker.load.waitingAnswers);

  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const route = `${request.method} ${request.routeOptions.url ?? '(no route)'}`;
    seconds.observe({ route, status }, elapsedTime / 1000);
    // A flood of refused requests must not become a flood of lines.
    const level = status >= 500 ? 'warn' : status >= 400 && status !== 429 ? 'info' : 'debug';
    request.log[level]({ route, status, ms: Math.round(elapsedTime) }, 'request');
    done();
  });
  app.get('/metrics', { schema: { summary: 'Prometheus metrics' } }, (_request, reply) => {
    reply.type(registry.contentType);
    return registry.metrics();
  });
  return (receipt) => {
    accepted.inc(receipt.accepted);
    duplicates.inc(receipt.duplicates);
  };
}
