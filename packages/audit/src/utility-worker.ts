import { parentPort, workerData } from 'node:worker_threads';
import { train } from './utility/training.js';

const post = (message: unknown) => parentPort?.postMessage(message);
post(await train(workerData, post));
