import { resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

test("BKT and the metrics bundle for a browser, and run without Node's globals", async () => {
  const { outputFiles } = buildSync({
    stdin: {
      resolveDir: resolve(import.meta.dirname, '../packages/models'),
      contents: `
        import { bkt } from '@knowtrace/bkt';
        import { logFromAnswers } from '@knowtrace/core';
        import { evaluatePredictions } from '@knowtrace/metrics';
        const log = logFromAnswers(
          Array.from({ length: 200 }, (_, i) => ({ learner: 'l' + (i % 20), concepts: ['c'], grade: i % 2 })),
        );
        globalThis.auc = bkt.fit(log).then((model) => evaluatePredictions(log, model.predict(log)).auc);`,
    },
    bundle: true,
    platform: 'browser',
    write: false,
  });
  const page = { TextEncoder, TextDecoder, performance };
  runInNewContext(outputFiles[0].text, page);
  expect(await page.auc).toBe(1);
});
