// Compiles the kernels to build/kernels.js, which holds the WebAssembly as text for any bundler.
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

/** Node 20 does not inline WebAssembly calls, and a call spills every vector register. */
class InlineSmallFunctions {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(160);
    module.runPasses(['inlining-optimizing']);
  }
}

const flags = `assembly/index.ts --outFile kernels.wasm -O3 --noAssert --runtime stub
  --enable simd,relaxed-simd,threads --importMemory --sharedMemory --noExportMemory
  --memoryBase 1024
  --initialMemory 1 --maximumMemory 65536 --use abort= --disableWarning 112 --disableWarning 201`;

const { error } = await asc.main(flags.split(/\s+/), {
  stderr: process.stderr,
  transforms: [InlineSmallFunctions],
  writeFile(_name, wasm) {
    mkdirSync('build', { recursive: true });
    writeFileSync(
      'build/kernels.js',
      `export default '${Buffer.from(wasm).toString('base64')}';\n`,
    );
    writeFileSync('build/kernels.d.ts', 'declare const base64: string;\nexport default base64;\n');
  },
});
if (error) throw error;
