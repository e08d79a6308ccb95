import { sum } from '@knowtrace/core';
import { fitDistributions } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { finish, timed } from './timed.mjs';

const { log } = await loadLog(process.argv[2]);
const { result, seconds } = await timed(() => fitDistributions(log));
finish(seconds, sum(result.fits.map(({ logLikelihood }) => logLikelihood)));
