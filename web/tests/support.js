// Where things are, and a Chromium that opens only pages served from here.
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';

export const root = resolve(import.meta.dirname, '../..');
export const build = resolve(process.env.TROUPE_WEB_BUILD ?? join(root, 'build/web'));
export const mannequin = join(build, 'models/mannequin.glb');
export const seed = (path) => join(root, 'tests/fuzz/seeds', path);

const corpus = resolve(root, process.env.TROUPE_CORPUS ?? '../shared/corpus');
const knight = join(corpus, 'models/gltf/kaykit_knight/Knight.glb');
/** The corpus's Knight, or the mannequin where there is no corpus. */
export const character = existsSync(knight) ? knight : mannequin;

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** As plain a server as there could be. `folders` maps the start of a path to a folder, and the first that fits wins. */
export async function serve(folders) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname).replace(/\/$/, '/index.html');
    const start = Object.keys(folders).find((each) => path.startsWith(each));
    const file = start && join(folders[start], path.slice(start.length));
    if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream' });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

const QUIET = '--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';
const SOFTWARE_GPU = '--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader';

export function launch() {
  const args = `${QUIET} ${SOFTWARE_GPU}`.split(' ');
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args });
}

/** Runs in the page. Drawing in software without a pause would starve all else, so frames wait to be asked for. */
function holdFrames() {
  let [waiting, now] = [[], 0];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.stepFrame = (ms) => {
    now += ms;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

/**
 * The page draws a frame for each `page.step(ms)`. `page.problems` gathers its uncaught errors, and what it logs as
 * errors or as warnings of WebGL or three.js.
 */
export async function openPage(browser, url, { width = 800, height = 480, beforeLoad } = {}) {
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(120_000);
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /GL_INVALID|INVALID_|THREE\./.test(message.text()))
      page.problems.push(message.text());
  });
  page.step = (ms = 100) => page.evaluate((ms) => globalThis.stepFrame(ms), ms);
  await page.addInitScript(holdFrames);
  await beforeLoad?.(page);
  await page.goto(url);
  return page;
}

/** Saves a screenshot in the build's folder, and gives the RGBA pixels of one element in it. */
export async function screenshot(page, name, selector = 'html') {
  mkdirSync(join(build, 'screenshots'), { recursive: true });
  const box = await page.locator(selector).boundingBox();
  const png = await page.screenshot({ path: join(build, 'screenshots', `${name}.png`) });
  const decode = async ([base64, { x, y, width, height }]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(x, y, width, height).data.buffer).toBase64();
  };
  return Buffer.from(await page.evaluate(decode, [png.toString('base64'), box]), 'base64');
}

/** The share of pixels in which two pictures differ visibly. */
export function difference(a, b) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 16);
  return count / (a.length / 4);
}
