import { openRuntime } from '@knowtrace/nn';
import { expect, test } from 'vitest';

test("auto opens wasm, and leaves the process's crash handlers alone", async () => {
  const handlers = () => [
    process.listeners('uncaughtException'),
    process.listeners('unhandledRejection'),
  ];
  const before = handlers();
  expect((await openRuntime()).backend).toBe('wasm');
  expect(handlers()).toEqual(before);
});
