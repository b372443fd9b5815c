// The WebGPU crowd. The functions given to `evaluate` run in webgpu/scene.js's page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import * as vite from 'vite';
import siteConfig from '../site/vite.config.js';
import { build, difference, launch, openPage, root, screenshot, serve } from './support.js';

const output = execFileSync(`${root}/build/web/opengl_pictures`, { cwd: `${build}/site` });
const scene = JSON.parse(output.subarray(0, output.indexOf('\n')));
const size = 4 * scene.eye.width * scene.eye.height;
const openGl = { hardware: output.subarray(-2 * size, -size), compute: output.subarray(-size) };

const outDir = `${build}/webgpu-test`;
await vite.build({
  ...siteConfig,
  root: `${root}/web/tests/webgpu`,
  logLevel: 'error',
  build: { outDir, emptyOutDir: true },
});
const browser = await launch();
const page = await openPage(browser, await serve({ '/': outDir }), { width: 660, height: 620 });
await page.evaluate(async () => (globalThis.host = await openGpu()));
after(async () => {
  await screenshot(page, 'webgpu');
  await browser.close();
  assert.deepEqual(page.problems, []);
});

async function draw(...options) {
  const pictures = await page.evaluate((all) => fight(host, ...all), [scene, ...options]);
  return pictures.map(({ pixels, stats }) => ({ pixels: Buffer.from(pixels, 'base64'), ...stats }));
}

function assertAlike(t, name, { pixels }, wanted) {
  const share = difference(pixels, wanted);
  t.diagnostic(`${name}: ${(100 * share).toFixed(2)}% of pixels differ from OpenGL's`);
  assert.ok(share < 0.01, name);
}

test('both rasterisers draw the battle as OpenGL does, with its shadows', async (t) => {
  const [hardware, unshadowed, compute] = await draw([
    [{ raster: 'hardware' }, { raster: 'hardware', shadows: false }],
    [{ raster: 'compute', reversed: true }],
  ]);
  assertAlike(t, 'hardware', hardware, openGl.hardware);
  assertAlike(t, 'compute', compute, openGl.compute);
  assert.ok(difference(unshadowed.pixels, openGl.hardware) > 0.02, 'the shadows count');
  assert.ok(difference(openGl.hardware, openGl.compute) > 0.05, 'so does a twentieth of a second');
  assert.ok(hardware.visible > 100 && hardware.visible < scene.count && hardware.triangles > 10 * hardware.visible);
  assert.ok(hardware.hardware > 100 && compute.hardware < 10);
});

test('so does a crowd that takes several batches, and a new one that follows it on the same animator', async (t) => {
  const options = [[{ raster: 'hardware' }], [{ raster: 'compute' }]];
  const [hardware, compute] = await draw(options, { scratchBytes: 400_000, renew: true });
  assertAlike(t, 'hardware', hardware, openGl.hardware);
  assertAlike(t, 'compute', compute, openGl.compute);
});

test('misuse is named', async () => {
  const messages = await page.evaluate(async ({ eye }) => {
    const { device, gpu } = host;
    const animator = new Animator((await gear)[0]);
    const crowd = new Crowd(gpu, animator);
    const messages = [];
    for (const mistake of [
      async () => Gpu.create(await requestDevice([])),
      () => new Crowd(animator, gpu),
      () => new Crowd(gpu, animator.asset),
      () => new Crowd(gpu, animator),
      () => crowd.draw({ ...eye, projection: [1] }),
      () => [crowd.draw(eye), crowd.draw(eye)],
      () => gpu.recordDraws(null, { colorFormats: [], depthStencilFormat: 'depth32float' }),
      () => [gpu.dispose(), crowd.setTint(0, [1, 1, 1])],
    ])
      await Promise.try(mistake).catch((error) => messages.push(error.message));
    await device.queue.onSubmittedWorkDone();
    return messages;
  }, scene);
  const wanted = [
    /indirect-first-instance/,
    /give a Gpu/,
    /give an animator/,
    /already/,
    /not finite/,
    /not been recorded/,
    /recordCompute/,
    /disposed/,
  ];
  for (const [i, pattern] of wanted.entries()) assert.match(messages[i], pattern);
});
