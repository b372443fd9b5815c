// scripts/build-web runs this. Every HTML file here is a page, and imports the built package as a user's page would.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const build = process.env.TROUPE_WEB_BUILD ?? join(import.meta.dirname, '../../build/web');
const pages = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.html'));

export default {
  base: './',
  publicDir: join(build, 'public'),
  resolve: {
    alias: [
      { find: /^troupe(\/.+)?$/, replacement: `${join(build, 'package/dist')}$1/index.js` },
      // The battle's game is C, which the page reaches as the package reaches Troupe's.
      { find: 'troupe-inside', replacement: join(build, 'package/dist') },
    ],
    dedupe: ['three'],
  },
  build: {
    outDir: join(build, 'site'),
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: pages.map((name) => join(import.meta.dirname, name)) },
  },
};
