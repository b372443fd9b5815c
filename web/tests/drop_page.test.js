import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { build, difference, launch, openPage, screenshot, seed, serve } from './support.js';

const { loadAsset } = await import(`${build}/package/dist/index.js`);

const site = await serve({ '/any/folder/': `${build}/site` });
const browser = await launch();
after(() => browser.close());

const requests = [];
const page = await openPage(browser, `${site}/any/folder/drop.html`, {
  width: 360,
  height: 640,
  beforeLoad: (page) => page.on('request', (request) => requests.push(request)),
});

async function drop(files) {
  const dispatch = (files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const shown = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector('#progress'), { attributes: true }),
    );
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
    return shown.then(() => document.querySelector('#progress').hidden);
  };
  const lists = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  assert.equal(await page.evaluate(dispatch, lists), false, 'it shows progress');
  await page.waitForSelector('#progress', { state: 'hidden' });
}

test('the example plays and layers its clips on a phone, without the importer', async () => {
  await page.waitForSelector('#summary:has-text("mannequin")');
  await page.step();
  const idle = await screenshot(page, 'drop-phone', 'main');
  await page.selectOption('#clip', { label: 'run' });
  await page.selectOption('#layer-clip', { label: 'aim' });
  for (let frame = 0; frame < 3; frame++) await page.step();
  assert.ok(difference(idle, await screenshot(page, 'drop-layered', 'main')) > 0.02);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.ok(!requests.some((request) => request.url().includes('importer')));
});

test('a dropped model is baked and saved, and its names stay text', async () => {
  const name = '<img src=x>';
  const model = JSON.parse(readFileSync(seed('gltf/leg.gltf')));
  model.animations[0].name = name;
  await drop({ '<b>leg.gltf': JSON.stringify(model) });
  assert.match(await page.textContent('#summary'), /^<b>leg.gltf: /);
  assert.equal(await page.textContent('#clip option'), name);
  assert.equal(await page.locator('img, b').count(), 0);

  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  assert.match(download.suggestedFilename(), /leg\.troupe$/);
  assert.equal((await loadAsset(readFileSync(await download.path()))).clips[0].name, name);
});

test('a sprite plays', async () => {
  await page.setInputFiles('#files', seed('gif/stripes.gif'));
  await page.waitForSelector('#summary:has-text("stripes.gif")');
  const frames = new Set();
  for (let frame = 0; frame < 8; frame++) {
    await page.step(50);
    frames.add(await page.evaluate(() => document.querySelector('#sprite').toDataURL()));
  }
  assert.ok(frames.size > 1);
});

test('a bad file is named, and the last one stays', async () => {
  await drop({ 'broken.glb': readFileSync(seed('gltf/leg.glb')).subarray(0, 100) });
  assert.match(await page.innerText('#error'), /^broken.glb: /);
  assert.match(await page.textContent('#summary'), /^stripes.gif/);
  await screenshot(page, 'drop-error');
});

test('nothing was sent, and nothing went wrong', () => {
  const isOwnFile = (request) =>
    request.method() === 'GET' && !request.url().includes('?') && request.url().includes(site);
  assert.ok(requests.every(isOwnFile));
  assert.deepEqual(page.problems, []);
});

test('a lost device is reported', async () => {
  await page.evaluate(() => {
    document.querySelector('#model').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
  });
  await page.waitForSelector('#error:has-text("graphics device was lost")');
});
