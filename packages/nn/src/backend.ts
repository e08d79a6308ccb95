import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import util from 'node:util';
import { InputError, type RunOptions } from '@knowtrace/core';
import type * as Tf from '@tensorflow/tfjs-core';

const load = createRequire(import.meta.url);

/** Required, not imported: Node would scan its megabyte of CommonJS for names at every start. */
export const tf: typeof Tf = load('@tensorflow/tfjs-core');

export const BACKENDS = ['wasm', 'tensorflow'] as const;

/** Where networks compute. */
export interface Runtime {
  readonly backend: (typeof BACKENDS)[number];
  readonly threads?: number;
  /** Lets large products round their operands to 8-bit fixed point, as training does. */
  readonly fixedPoint?: boolean;
}

function loadTensorflow(): void {
  // tfjs-node calls these, and Node 23 removed them.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (x: unknown) => x === undefined || x === null,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  try {
    load('@tensorflow/tfjs-node');
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new InputError(
      `The tensorflow back end did not load (${cause}). Install @tensorflow/tfjs-node, or use the wasm back end.`,
    );
  }
}

/** As it starts, the wasm back end adds handlers that would end the user's process over their own. */
function removeCrashHandlers(): void {
  const emitter: EventEmitter = process;
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    for (const handler of emitter.listeners(event)) {
      if (/ExitStatus|^function \(reason\) \{ throw reason; \}$/.test(String(handler)))
        emitter.off(event, handler as () => void);
    }
  }
}

/**
 * Loads a back end. `auto` is wasm: the fused kernels do the heavy work on both, and wasm needs
 * less memory and no download.
 */
export async function openRuntime({
  backend = 'auto',
  threads,
}: RunOptions = {}): Promise<Runtime> {
  const name = backend === 'auto' ? 'wasm' : backend;
  await import('@tensorflow/tfjs-core/dist/register_all_gradients.js');
  if (!tf.findBackendFactory(name)) {
    // Quiets the advice that TensorFlow.js prints, and skips its checks of each value.
    tf.enableProdMode();
    if (name === 'wasm') load('@tensorflow/tfjs-backend-wasm');
    else loadTensorflow();
  }
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
  removeCrashHandlers();
  return { backend: name, threads };
}
