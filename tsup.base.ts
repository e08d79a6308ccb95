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
    clean: true,
    silent: true,
    ...options,
  };
}
