import { bkt } from '@knowtrace/bkt';
import { loadLog } from '@knowtrace/loaders';
import { finish, timed } from './timed.mjs';

const { log } = await loadLog(process.argv[2]);
const { result, seconds } = await timed(() => bkt.fit(log, JSON.parse(process.argv[3])));
finish(seconds, result.summary.logLikelihood);
