// A host of the WebGPU crowd, for webgpu.test.js.
import { Animator } from 'troupe';
import { Crowd, Gpu } from 'troupe/webgpu';
import { Battle, loadGear } from '../../site/battle/battle.ts';

const gear = loadGear();
const requestDevice = async (requiredFeatures) =>
  (await navigator.gpu.requestAdapter()).requestDevice({ requiredFeatures });

async function openGpu() {
  const device = await requestDevice(['indirect-first-instance']);
  device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
  return { device, gpu: await Gpu.create(device) };
}

/** From OpenGL's depth, which starts at -1, to WebGPU's, or to that reversed. */
function convert(view, reversedDepth) {
  const depthOf = (z, w) => (reversedDepth ? w - z : w + z) / 2;
  const projection = view.projection.map((value, i, all) => (i % 4 === 2 ? depthOf(value, all[i + 1]) : value));
  return { ...view, projection, reversedDepth };
}

/** Draws a crowd as opengl_pictures.c does, and gives the pixels, which it also puts on the page. */
async function picture({ device, gpu }, crowd, scene, { raster, reversed = false, shadows = true }) {
  const { eye, cascades, lights, ambientSky, ambientGround } = scene;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const depthTexture = (...size) => device.createTexture({ size, format: 'depth32float', usage });
  const canvas = new OffscreenCanvas(eye.width, eye.height);
  const context = canvas.getContext('webgpu');
  context.configure({ device, format: 'rgba8unorm', alphaMode: 'premultiplied' });

  const encoder = device.createCommandEncoder();
  const record = (depth, ...colors) => {
    gpu.recordCompute(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: colors.map((view) => ({ view, loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: {
        view: depth,
        depthClearValue: reversed ? 0 : 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    gpu.recordDraws(pass, { colorFormats: colors.map(({ format }) => format), depthStencilFormat: depth.format });
    pass.end();
  };
  const texture = depthTexture(cascades.length * cascades[0].width, cascades[0].height);
  const shadow = { texture, views: cascades.map((view) => convert(view, reversed)) };
  if (shadows) crowd.draw(shadow.views, { raster, depthOnly: true });
  record(texture);
  const named = lights.map((light) => ({ ...light, kind: ['off', 'directional', 'point', 'spot'][light.kind] }));
  crowd.draw(convert(eye, reversed), { raster, lighting: { lights: named, ambientSky, ambientGround, shadow } });
  record(depthTexture(eye.width, eye.height), context.getCurrentTexture());
  device.queue.submit([encoder.finish()]);

  const shown = Object.assign(document.createElement('canvas'), { width: eye.width, height: eye.height });
  shown.getContext('2d').drawImage(canvas, 0, 0);
  document.body.append(shown);
  const pixels = new Uint8Array(shown.getContext('2d').getImageData(0, 0, eye.width, eye.height).data.buffer);
  return { pixels: pixels.toBase64(), stats: await crowd.readStats() };
}

/** Takes each of the scene's steps, and after it draws a picture for each of that step's options. */
async function fight(host, scene, optionsAtStep, { scratchBytes, renew } = {}) {
  const battle = new Battle(await gear, scene.count);
  const pictures = [];
  let crowd;
  for (const [i, seconds] of scene.steps.entries()) {
    if (!crowd || renew) {
      crowd?.dispose();
      crowd = new Crowd(host.gpu, battle.animator, { scratchBytes });
      battle.dress((soldier, tint, hiddenMesh) => {
        crowd.setTint(soldier, tint);
        crowd.showMesh(soldier, hiddenMesh, false);
      });
    }
    battle.step(seconds);
    for (const options of optionsAtStep[i] ?? []) pictures.push(await picture(host, crowd, scene, options));
  }
  battle.dispose();
  return pictures;
}

Object.assign(globalThis, { Animator, Crowd, Gpu, gear, requestDevice, openGpu, fight });
