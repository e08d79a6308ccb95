// Compiles the tutor's page to build/page.js, which holds its files as text for any bundler.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: ['src/page/main.ts', 'src/page/style.css'],
  outdir: 'build',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  write: false,
});
const compiled = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).text;
const files = {
  html: readFileSync('src/page/index.html', 'utf8'),
  script: compiled('.js'),
  style: compiled('.css'),
};

mkdirSync('build', { recursive: true });
writeFileSync('build/page.js', `export default ${JSON.stringify(files)};\n`);
writeFileSync(
  'build/page.d.ts',
  "declare const files: Record<'html' | 'script' | 'style', string>;\nexport default files;\n",
);
