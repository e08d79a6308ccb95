import { hashKey, type KeyInfo, type KeyRing, type Scope } from '@knowtrace/tracker';
import type { onRequestHookHandler } from 'fastify';
import { refuse } from './errors.js';
import { LIMITS, perSecond } from './limits.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    scope?: Scope;
  }
}

type Holder = Pick<KeyInfo, 'id' | 'scopes'>;

const OWNER: Holder = { id: 'owner', scopes: ['admin'] };

/** Lets a request through if its key has the route's scope and is under its rate. */
export function guard(ring: KeyRing, rate: number, ownerKey?: string): onRequestHookHandler {
  // Hashes are compared, so the time that a comparison takes tells nothing of a key.
  const ownerHash = ownerKey && hashKey(ownerKey);
  const admits = perSecond(rate);
  const tolerates = perSecond(LIMITS.refusalsPerSecond);

  return (request, reply, done) => {
    const decide = (holder: Holder | undefined) => {
      const { scope = 'admin' } = request.routeOptions.config;
      reply.header('cache-control', 'no-store');
      if (!holder) {
        if (tolerates(request.ip))
          refuse(reply, 401, 'Send a valid key: Authorization: Bearer KEY.');
        else refuse(reply, 429, 'Too many requests came without a valid key.');
      } else if (!admits(holder.id)) {
        refuse(reply, 429, `A key may make ${rate} requests a second. Send answers as arrays.`);
      } else if (!holder.scopes.includes(scope) && !holder.scopes.includes('admin')) {
        refuse(reply, 403, `This needs a key with the scope "${scope}".`);
      } else {
        done();
      }
    };
    const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (key === undefined) return decide(undefined);
    const hash = hashKey(key);
    const known = hash === ownerHash ? OWNER : ring.peek(hash);
    if (known) decide(known);
    else ring.find(hash).then(decide, done);
  };
}
