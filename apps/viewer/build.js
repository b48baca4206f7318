// Makes the editor: one page with everything inside, beside the program. `./dev build web` runs it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

import { build } from 'esbuild';

const output = '../../build/release';
const gallery = 'demo bridge hops door cover crowd yard village tactics roads cliffs'.split(' ');
const libraries = { 'three.js': 'three', Preact: 'preact', 'Preact Signals': '@preact/signals' };

const read = (file) => readFileSync(file, 'utf8');

/** The program packs each, just as it does a user's level, into a page that holds nothing else. */
function examples() {
  const folder = mkdtempSync(join(tmpdir(), 'byway-'));
  const [template, page] = [join(folder, 'template.html'), join(folder, 'page.html')];
  writeFileSync(template, '<script type="application/json" id="byway-level">null</script>');
  const packed = gallery.map((id) => {
    const scene = `../../levels/${id}.json`;
    execFileSync(`${output}/byway`, ['view', scene, '-o', page], { env: { ...process.env, BYWAY_EDITOR: template } });
    return { id, title: JSON.parse(read(scene)).view.title, level: JSON.parse(read(page).replace(/<.*?>/g, '')) };
  });
  rmSync(folder, { recursive: true });
  return packed;
}

async function valueOf(name) {
  if (name === 'built:worker') return bundle('src/worker/main.ts');
  if (name === 'built:examples') return examples();
  const file = fileURLToPath(import.meta.resolve(name.replace('packed:', '')));
  return gzipSync(readFileSync(file), { level: 9 }).toString('base64');
}

/** The modules that src/built_in.d.ts declares. */
const builtIn = {
  name: 'built-in',
  setup(plugin) {
    plugin.onResolve({ filter: /^(built|packed):/ }, ({ path }) => ({ path, namespace: 'built-in' }));
    plugin.onLoad({ filter: /./, namespace: 'built-in' }, async ({ path }) => ({
      contents: `export default ${JSON.stringify(await valueOf(path))}`,
    }));
  },
};

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    // Never with keepNames: three.js makes Draco's worker from a function's text, which must call no helper.
    minify: true,
    write: false,
    legalComments: 'none',
    // Libraries work out addresses from it that are never used.
    define: { 'import.meta.url': '"file:///"' },
    plugins: [builtIn],
  });
  return outputFiles[0].text.trim();
}

const licences = [
  `Byway\n\n${read('../../LICENSE')}`,
  ...Object.entries(libraries).map(([name, folder]) => `${name}\n\n${read(`../../node_modules/${folder}/LICENSE`)}`),
  'Through three.js, it also holds the decoders of Draco (Apache License 2.0, Google), and meshoptimizer (MIT, Arseny',
  'Kapoulkine), and fflate (MIT, Arjun Barrett). The library holds JSON for Modern C++ (MIT, Niels Lohmann).',
];
const [style, script] = [await bundle('src/style.css'), await bundle('src/main.tsx')];
const page = read('src/page.html')
  .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${style}</style>`)
  .replace('<script src="main.tsx"></script>', () => `<script>${script}</script>`);
writeFileSync(`${output}/byway-editor.html`, `${page}<!--\n${licences.join('\n')}\n-->\n`);
