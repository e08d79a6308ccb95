import { loadLog } from '@knowtrace/loaders';
import { finish, timed } from './timed.mjs';

const { result, seconds } = await timed(() => loadLog(process.argv[2]));
finish(seconds, result.log.grade.length);
