// A lit floor for crowd.test.js to draw on, with no bundler.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as troupe from 'troupe';
import { Crowd } from 'troupe/three';

const SIDE = 192;
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(SIDE, SIDE);
renderer.shadowMap.enabled = true;

const camera = new THREE.PerspectiveCamera(35);
camera.position.set(1.5, 2, 3);
camera.lookAt(0, 0.8, 0);
const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2), { castShadow: true });
sun.position.set(-3, 4, 3);
const floor = new THREE.Mesh(new THREE.PlaneGeometry(40, 40).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
floor.receiveShadow = true;
const scene = new THREE.Scene().add(sun, floor, new THREE.AmbientLight(0xffffff, 0.5));

/** Gives the pixels, and adds the picture to the page. */
function draw(object) {
  scene.add(object);
  object.update?.(renderer, camera);
  renderer.render(scene, camera);
  scene.remove(object);
  const copy = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE }),
  );
  copy.getContext('2d').drawImage(renderer.domElement, 0, 0);
  return [...copy.getContext('2d').getImageData(0, 0, SIDE, SIDE).data];
}

/** The same moment of a glTF file, as three.js alone shows it. */
async function loadInThree(url, clip, time) {
  const { scene, animations } = await new GLTFLoader().loadAsync(url);
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(THREE.AnimationClip.findByName(animations, clip) ?? animations[clip]).play();
  mixer.update(time);
  scene.traverse((node) => Object.assign(node, { castShadow: true, frustumCulled: false }));
  return scene;
}

Object.assign(globalThis, troupe, { THREE, Crowd, renderer, camera, sun, scene, draw, loadInThree });
