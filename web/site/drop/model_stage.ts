/** A square of one asset's characters on a floor, under a camera that orbits. */
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { Animator, Poses, type Asset } from 'troupe';
import { Crowd } from 'troupe/three';
import { createRenderer } from '../shell.js';

/** Where the meshes are at rest, and wherever the first clip takes the joints. */
function findBounds(asset: Asset): THREE.Box3 {
  const box = new THREE.Box3().setFromArray([...asset.bounds.min, ...asset.bounds.max]);
  const clip = asset.clips[0];
  if (!clip) return box;
  const animator = new Animator(asset, { ignoreGraph: true });
  const poses = new Poses(animator, { matrices: 'model' });
  animator.play(0, 0, { fade: 0 });
  for (let step = 0; step < 16; step++) {
    const m = poses.update().matrices;
    for (const [i, { kind }] of asset.joints.entries()) {
      if (kind === 'bone') box.expandByPoint(new THREE.Vector3(m[12 * i + 3], m[12 * i + 7], m[12 * i + 11]));
    }
    animator.advance(clip.duration / 16);
  }
  animator.dispose();
  return box;
}

export class ModelStage {
  readonly #camera = new THREE.PerspectiveCamera(35);
  readonly #scene = new THREE.Scene();
  readonly #sun = new THREE.DirectionalLight(0xfff4e5, 2.2);
  readonly #floor = new THREE.Mesh(new THREE.CircleGeometry(1, 64), new THREE.MeshLambertMaterial({ color: 0x3c4452 }));
  readonly #renderer: THREE.WebGLRenderer;
  readonly #orbit: OrbitControls;
  #crowd: Crowd | undefined;
  #bounds = new THREE.Box3();

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = createRenderer(canvas, this.#camera);
    this.#orbit = new OrbitControls(this.#camera, canvas);
    this.#floor.rotation.x = -Math.PI / 2;
    this.#floor.receiveShadow = this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#scene.background = new THREE.Color(0x262c36);
    this.#scene.environmentIntensity = 0.5;
    this.#scene.add(this.#sun, this.#sun.target, this.#floor);
    // Metal shows only what it reflects. The room is drawn on the GPU, so it is lost with the device.
    const light = (): void => {
      const room = new THREE.PMREMGenerator(this.#renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 64 });
      this.#scene.environment = room.texture;
    };
    light();
    canvas.addEventListener('webglcontextrestored', light);
  }

  /** Its crowd lasts until the animator is disposed. */
  show(animator: Animator): void {
    const crowd = Object.assign(new Crowd(animator), { castShadow: true, receiveShadow: true });
    this.#crowd?.removeFromParent();
    this.#scene.add((this.#crowd = crowd));
    this.#bounds = findBounds(animator.asset);
  }

  /** Shows `side` x `side` of the animator's characters, and frames them. */
  arrange(animator: Animator, side: number): void {
    const size = this.#bounds.getSize(new THREE.Vector3());
    const spacing = Math.max(size.x, size.z, size.y / 2) * 1.1 || 1;
    const offset = (index: number): number => (index - (side - 1) / 2) * spacing;
    for (let i = 0; i < animator.count; i++) {
      animator.setActive(i, i < side * side);
      animator.place(i, { x: offset(i % side), z: offset(Math.floor(i / side)) });
    }

    const radius = Math.hypot(side * spacing, size.y) * (side > 1 ? 0.6 : 0.45);
    const center = this.#bounds.getCenter(this.#orbit.target);
    const away = (x: number, y: number, z: number, radii: number) =>
      new THREE.Vector3(x, y, z).setLength(radii * radius).add(center);
    this.#camera.position.copy(away(0.5, side > 1 ? 0.6 : 0.25, 1, 3.4 / Math.min(this.#camera.aspect, 1)));
    Object.assign(this.#camera, { near: spacing / 20, far: radius * 50 }).updateProjectionMatrix();
    this.#orbit.update();
    this.#floor.position.set(center.x, this.#bounds.min.y, center.z);
    this.#floor.scale.setScalar(radius * 1.25);
    this.#sun.position.copy(away(-0.5, 1, 0.7, 3));
    this.#sun.target.position.copy(center);
    const reach = radius * 1.4;
    const box = { left: -reach, right: reach, top: reach, bottom: -reach, near: radius, far: radius * 5 };
    Object.assign(this.#sun.shadow.camera, box).updateProjectionMatrix();
    this.#sun.shadow.normalBias = radius / 200;
  }

  draw(): void {
    this.#crowd?.update(this.#renderer, this.#camera);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
