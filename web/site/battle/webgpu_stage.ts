import * as THREE from 'three';
import { Crowd, type Gpu, type View } from 'troupe/webgpu';
import type { Battle } from './battle.js';
import * as scenery from './scenery.js';
import { SKY, WebGpuGround } from './webgpu_ground.js';

const DEPTH = 'depth32float';
const FRAMES_IN_FLIGHT = 3;

/** Throws the reason if there is none to be had. */
export async function requestDevice(): Promise<GPUDevice> {
  if (!isSecureContext) throw new Error('WebGPU needs a page that is served over HTTPS.');
  const gpu = (navigator as Partial<Navigator>).gpu;
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter?.features.has('indirect-first-instance'))
    throw new Error(
      gpu ? 'This browser offers no WebGPU device that can draw a crowd.' : 'This browser has no WebGPU.',
    );
  return adapter.requestDevice({ requiredFeatures: ['indirect-first-instance'] });
}

function viewOf(camera: THREE.Camera, { width, height }: GPUTexture): View {
  return { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements, width, height };
}

/** Troupe's own crowd, which the GPU moves, culls and poses. three.js only does the cameras' sums. */
export class WebGpuStage implements scenery.Stage {
  readonly about = 'Drawn with WebGPU.';
  readonly largestCount = 10 ** 6;
  readonly #format = navigator.gpu.getPreferredCanvasFormat();
  readonly #context: GPUCanvasContext;
  readonly #sun = new THREE.OrthographicCamera();
  readonly #shadowMap: GPUTexture;
  readonly #ground: WebGpuGround;
  #depth: GPUTexture | undefined;
  #shown: { battle: Battle; crowd: Crowd } | undefined;
  #inFlight = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: THREE.PerspectiveCamera,
    readonly device: GPUDevice,
    readonly gpu: Gpu,
  ) {
    this.#context = canvas.getContext('webgpu') as unknown as GPUCanvasContext;
    this.#context.configure({ device, format: this.#format });
    this.#shadowMap = this.#makeDepth(scenery.SHADOW_SIDE, scenery.SHADOW_SIDE);
    this.#ground = new WebGpuGround(device, this.#format, this.#shadowMap);
    camera.coordinateSystem = this.#sun.coordinateSystem = THREE.WebGPUCoordinateSystem;
  }

  get isBusy(): boolean {
    return this.#inFlight >= FRAMES_IN_FLIGHT;
  }

  show(battle: Battle): void {
    const crowd = new Crowd(this.gpu, battle.animator);
    battle.dress((soldier, tint, hiddenMesh) => {
      crowd.setTint(soldier, tint);
      crowd.showMesh(soldier, hiddenMesh, false);
    });
    this.#ground.show(battle);
    this.#shown = { battle, crowd };
  }

  draw(focus: THREE.Vector3): void {
    if (!this.#shown) return;
    const { battle, crowd } = this.#shown;
    const depth = this.#fitCanvas();
    const encoder = this.device.createCommandEncoder();

    scenery.aimSun(this.#sun, battle, focus);
    const shadow = { texture: this.#shadowMap, views: viewOf(this.#sun, this.#shadowMap) };
    crowd.draw(shadow.views, { depthOnly: true });
    this.#record(encoder, this.#shadowMap).end();

    const lights = [{ kind: 'directional', color: scenery.SUNLIGHT, direction: scenery.SUN_WAY.toArray() }] as const;
    const lighting = { lights, ambientSky: scenery.AMBIENT_SKY, ambientGround: scenery.AMBIENT_GROUND, shadow };
    crowd.draw(viewOf(this.camera, depth), { lighting });
    const pass = this.#record(encoder, depth, this.#context.getCurrentTexture());
    this.#ground.draw(pass, this.camera, this.#sun);
    pass.end();

    this.device.queue.submit([encoder.finish()]);
    this.#inFlight++;
    const land = (): number => this.#inFlight--;
    this.device.queue.onSubmittedWorkDone().then(land, land);
  }

  async countDrawn(): Promise<number> {
    return (await this.#shown?.crowd.readStats())?.visible ?? 0;
  }

  /** Records the crowd's draw, in a pass that it leaves open. */
  #record(encoder: GPUCommandEncoder, depth: GPUTexture, color?: GPUTexture): GPURenderPassEncoder {
    const colors = color ? [color] : [];
    const clearValue = [...SKY, 1];
    this.gpu.recordCompute(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: colors.map((each) => ({
        view: each.createView(),
        clearValue,
        loadOp: 'clear',
        storeOp: 'store',
      })),
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    this.gpu.recordDraws(pass, { colorFormats: colors.map(({ format }) => format), depthStencilFormat: DEPTH });
    return pass;
  }

  /** Gives a depth texture of the canvas's size. */
  #fitCanvas(): GPUTexture {
    const { clientWidth, clientHeight } = this.canvas;
    const scale = Math.min(devicePixelRatio, 2, 2560 / Math.max(clientWidth, clientHeight));
    const [width, height] = [Math.ceil(clientWidth * scale) || 1, Math.ceil(clientHeight * scale) || 1];
    if (this.#depth?.width !== width || this.#depth.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#depth?.destroy();
      this.#depth = this.#makeDepth(width, height);
    }
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return this.#depth;
  }

  #makeDepth(width: number, height: number): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.device.createTexture({ size: [width, height], format: DEPTH, usage });
  }
}
