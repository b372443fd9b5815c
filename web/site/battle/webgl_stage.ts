import * as THREE from 'three';
import { Crowd } from 'troupe/three';
import { createRenderer } from '../shell.js';
import type { Battle } from './battle.js';
import * as scenery from './scenery.js';

/** three.js's crowd, which is posed on the CPU. */
export class WebGlStage implements scenery.Stage {
  readonly largestCount = 10 ** 4.5;
  readonly isBusy = false;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #camera: THREE.PerspectiveCamera;
  readonly #scene = new THREE.Scene();
  readonly #sun = new THREE.DirectionalLight(new THREE.Color(...scenery.SUNLIGHT), Math.PI);
  readonly #ground = new THREE.Mesh(new THREE.BufferGeometry(), new THREE.MeshLambertMaterial({ vertexColors: true }));
  #shown: { battle: Battle; crowd: Crowd } | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    camera: THREE.PerspectiveCamera,
    readonly about: string,
  ) {
    this.#renderer = createRenderer(canvas, (this.#camera = camera));
    this.#ground.receiveShadow = this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(scenery.SHADOW_SIDE);
    this.#sun.shadow.normalBias = 0.06;
    const [sky, earth] = [new THREE.Color(...scenery.AMBIENT_SKY), new THREE.Color(...scenery.AMBIENT_GROUND)];
    this.#scene.background = scenery.SKY;
    this.#scene.add(this.#sun, this.#sun.target, this.#ground, new THREE.HemisphereLight(sky, earth, Math.PI));
  }

  show(battle: Battle): void {
    const crowd = Object.assign(new Crowd(battle.animator), { castShadow: true, receiveShadow: true });
    battle.dress((soldier, tint, hiddenMesh) => {
      crowd.setTint(soldier, new THREE.Color(...tint));
      crowd.showMesh(soldier, hiddenMesh, false);
    });
    this.#shown?.crowd.removeFromParent();
    this.#shown = { battle, crowd };
    this.#ground.geometry.dispose();
    this.#ground.geometry = scenery.makeGround(battle);
    this.#scene.add(crowd).fog = new THREE.FogExp2(scenery.SKY, 1 / scenery.hazeOf(battle));
  }

  draw(focus: THREE.Vector3): void {
    if (!this.#shown) return;
    scenery.aimSun(this.#sun.shadow.camera, this.#shown.battle, focus);
    this.#sun.position.copy(this.#sun.shadow.camera.position);
    this.#sun.target.position.copy(focus);
    this.#shown.crowd.update(this.#renderer, this.#camera);
    this.#renderer.render(this.#scene, this.#camera);
  }

  countDrawn(): Promise<number> {
    return Promise.resolve(this.#shown?.crowd.drawn.reduce((sum, count) => sum + count) ?? 0);
  }
}
