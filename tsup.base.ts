import type { Options } from 'tsup';

/** Build settings that every package shares. Declarations are a separate task, as they are slow. */
export function packageBuild(options: Options = {}): Options {
  return {
    entry: ['src/index.ts', 'src/*-worker.ts'],
    format: 'esm',
    target: 'node20',
    removeNodeProtocol: false,
    // tfjs-core ships its gradients only in a form that needs a bundler.
    noExternal: [/register_all_gradients/],
    // Kernels are embedded, so that they follow the code into any bundle.
    loader: { '.wasm': 'binary' },
    clean: true,
    silent: true,
    ...options,
  };
}
