// The mean of three epochs, after a short fit in which Node compiles the training loop.
import { dkt } from '@knowtrace/dkt';
import { loadLog } from '@knowtrace/loaders';
import { evaluatePredictions } from '@knowtrace/metrics';
import { finish, timed } from './timed.mjs';

const [train, test] = await Promise.all(
  process.argv.slice(2, 4).map(async (path) => (await loadLog(path)).log),
);
const hidden = Number(process.argv[4]);
await dkt.fit(test, { hidden, epochs: 8 });
const { result, seconds } = await timed(() => dkt.fit(train, { hidden, epochs: 3 }));
finish(seconds / 3, evaluatePredictions(test, result.predict(test), { resamples: 0 }).auc);
