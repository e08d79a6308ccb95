import { loadCSV } from 'arquero';
import { finish, timed } from './timed.mjs';

// loadCSV is fromCSV over a stream; ten million rows are more than one string can hold.
const { result, seconds } = await timed(() => loadCSV(process.argv[2]));
finish(seconds, result.numRows());
