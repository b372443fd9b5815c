// Follows the package's README, from `npm pack`, in a folder outside the project.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build, character, difference, launch, mannequin, openPage, root, screenshot, seed, serve } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'troupe-web-'));
const run = (script) => execFileSync('bash', ['-ec', script], { cwd: folder, encoding: 'utf8' });
const write = (name, text) => writeFileSync(join(folder, name), text);
const readme = readFileSync(`${build}/package/README.md`, 'utf8');
const blocks = (language) =>
  [...readme.matchAll(new RegExp(`^\`{3}${language}\n([^]*?)^\`{3}`, 'gm'))].map((m) => m[1]);
const [main, ...snippets] = blocks('js');

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function assertCrowdMoves(url, name) {
  const page = await openPage(browser, url, { width: 320, height: 200 });
  await page.waitForLoadState('networkidle');
  const blank = await screenshot(page, name, 'canvas');
  let first = blank;
  for (let tries = 0; tries < 60 && difference(blank, first) === 0; tries++) {
    await page.waitForTimeout(500); // for the asset
    await page.step();
    first = await screenshot(page, name, 'canvas');
  }
  await page.step(400);
  const second = await screenshot(page, name, 'canvas');
  assert.deepEqual(page.problems, []);
  assert.ok(difference(blank, second) > 0.05, 'characters fill the picture');
  assert.ok(difference(first, second) > 0.02, 'and move');
  await page.close();
}

test('a fresh Vite project draws a crowd', async () => {
  run(`npm pack --loglevel=error '${build}/package'`);
  copyFileSync(character, join(folder, 'hero.glb'));
  assert.match(run(blocks('sh')[0]), /Clips: /);
  write('index.html', blocks('html')[0]);
  write('main.js', main);
  run('npx vite build --logLevel error');
  await assertCrowdMoves(await serve({ '/': join(folder, 'dist') }), 'vite-build');
});

test("and from a source file, on Vite's development server", async (t) => {
  copyFileSync(mannequin, join(folder, 'public/hero.glb'));
  write('main.js', main.replace('hero.troupe', 'hero.glb'));
  const server = spawn('node', ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1'], {
    cwd: folder,
    env: { NO_COLOR: '1', PATH: process.env.PATH },
  });
  t.after(() => server.kill());
  let url;
  while (!url)
    url = /http:\/\/127\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }))?.[0];
  await assertCrowdMoves(url, 'vite-dev');
});

test('its other examples run under node, and have types', () => {
  copyFileSync(mannequin, join(folder, 'hero.glb'));
  copyFileSync(seed('gif/stripes.gif'), join(folder, 'slime.aseprite')); // files are known by their content
  const start = `import { Animator, loadAsset } from 'troupe';
    const asset = await loadAsset('hero.glb');
    const animator = new Animator(asset, { count: 100 });`;
  for (const name of ['examples.mjs', 'examples.mts']) write(name, [start, ...snippets].join('\n'));
  assert.match(run('node examples.mjs'), /7 has finished reload/);
  run(`'${root}/web/node_modules/.bin/tsc' --strict --noEmit --module nodenext --target es2022 examples.mts`);
});
