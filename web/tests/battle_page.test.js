import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { build, difference, launch, openPage, screenshot, serve } from './support.js';

const site = `${await serve({ '/any/folder/': `${build}/site` })}/any/folder/`;
const browser = await launch();
after(() => browser.close());

/** Gives the page frames, these milliseconds apart in turn, until it shows something. */
async function playUntil(page, selector, gaps) {
  for (let frame = 0; !(await page.locator(selector).count()); frame++) {
    assert.ok(frame < 2000 && !(await page.isVisible('#error')), await page.textContent('#error'));
    await page.step(gaps[frame % gaps.length]);
    await page.evaluate(() => globalThis.device?.queue.onSubmittedWorkDone());
    await sleep(50);
  }
}

const [SMOOTH, SLOW] = [[10, 10, 480], [500]]; // the page goes by the median
const figure = async (page, name) => parseFloat((await page.textContent(`dt:text("${name}") + dd`)).replace(',', ''));

function keepDevice() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...options) {
    return (globalThis.device = await requestDevice.apply(this, options));
  };
}

test('on WebGPU the battle lives, grows while it is smooth, and reports a lost device', async () => {
  const page = await openPage(browser, site, {
    width: 720,
    height: 400,
    beforeLoad: (page) => page.addInitScript(keepDevice),
  });
  assert.ok(await page.isVisible('#progress'));
  await playUntil(page, '#count:text-is("180")', SMOOTH);
  await playUntil(page, '#count:text-is("100")', SLOW);
  await playUntil(page, 'dd:text-is("2.0")', SLOW);
  assert.equal(await page.textContent('#api'), 'Drawn with WebGPU.');
  assert.ok((await figure(page, 'In view')) > 30 && (await figure(page, 'Footsteps')) > 10);
  const before = await screenshot(page, 'battle', 'main');
  await page.step();
  assert.ok(difference(before, await screenshot(page, 'battle', 'main')) > 0.02);
  assert.deepEqual(page.problems, []);

  await page.evaluate(() => device.destroy());
  await page.waitForSelector('#error:has-text("graphics device was lost")');
  await page.step();
  await screenshot(page, 'battle-lost');
  await page.close();
});

test('a phone with no WebGPU is told so, and gets the battle on WebGL at the size it chooses', async () => {
  const beforeLoad = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);
  const page = await openPage(browser, site, { width: 360, height: 640, beforeLoad });
  await playUntil(page, '#size:enabled', SLOW);
  assert.match(await page.textContent('#api'), /^This browser has no WebGPU\. .*WebGL 2/);
  await page.fill('#size', '2.5');
  await playUntil(page, '#count:text-is("320")', SLOW);
  await playUntil(page, 'dd:text-is("2.0")', SLOW);
  assert.ok((await figure(page, 'In view')) > 100);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await screenshot(page, 'battle-phone');
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('a file that the server lacks is named', async () => {
  const beforeLoad = (page) => page.route('**/battle.wasm', (route) => route.fulfill({ status: 404 }));
  const page = await openPage(browser, site, { beforeLoad });
  assert.match(await page.innerText('#error:visible'), /battle\.wasm: .*404/);
});
