import { workerData } from 'node:worker_threads';
import { Board } from './kernels/board.js';

new Board(workerData).serve();
