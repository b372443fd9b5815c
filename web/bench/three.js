// Compares the CPU time of posing 1,000 characters in Troupe and in three.js, in one run under node.
// Usage, after `make web`: node web/bench/three.js [FILE.glb CLIP FADE_TO_CLIP LAYER_CLIP LAYER_JOINT]
import { readFileSync } from 'node:fs';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { build, mannequin } from '../tests/support.js';

const { Animator, Poses, loadAsset } = await import(`${build}/package/dist/index.js`);

const [path = mannequin, first = 'walk', second = 'run', upper = 'reload', joint = 'spine_01'] = process.argv.slice(2);
const [COUNT, STEP, FADE, ROUNDS] = [1000, 1 / 60, 3600, 9]; // the fade outlasts the run

const loader = new GLTFLoader().register(() => ({ name: 'no_images', loadTexture: async () => null }));
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
const asset = await loadAsset(path);
const clipOf = (name) => THREE.AnimationClip.findByName(gltf.animations, name);
const startOf = (character, clip) => ((character * 0.618) % 1) * clipOf(clip).duration;

/** three.js has no masks, so a layer is a clip that keeps only some of its tracks. */
function maskClip(clip) {
  const names = new Set();
  gltf.scene.getObjectByName(joint).traverse(({ name }) => names.add(name));
  const tracks = clip.tracks.filter(({ name }) => names.has(THREE.PropertyBinding.parseTrackName(name).nodeName));
  return new THREE.AnimationClip('upper', clip.duration, tracks);
}

/** A frame is the mixer, the world matrices and one skeleton, however many meshes share it. */
function inThree(isLayered) {
  const layer = maskClip(clipOf(upper));
  const characters = Array.from({ length: COUNT }, (_, i) => {
    const root = clone(gltf.scene);
    const mixer = new THREE.AnimationMixer(root);
    const play = (clip, name) => Object.assign(mixer.clipAction(clip).play(), { time: startOf(i, name) });
    const base = play(clipOf(first), first);
    if (isLayered) {
      base.crossFadeTo(play(clipOf(second), second), FADE);
      play(layer, upper);
    }
    return { root, mixer, skeleton: root.getObjectByProperty('isSkinnedMesh', true).skeleton };
  });
  return (seconds) => {
    for (const { root, mixer, skeleton } of characters) {
      mixer.update(seconds);
      root.updateMatrixWorld();
      skeleton.update();
    }
  };
}

function inTroupe(isLayered) {
  const animator = new Animator(asset, { count: COUNT });
  const mask = animator.addMask({ subtrees: [joint] });
  for (let i = 0; i < COUNT; i++) {
    animator.play(i, first, { fade: 0, start: startOf(i, first) });
    if (!isLayered) continue;
    animator.play(i, second, { fade: FADE, start: startOf(i, second) });
    animator.setLayer(i, 1, { mask });
    animator.play(i, upper, { layer: 1, fade: 0, start: startOf(i, upper) });
  }
  const poses = new Poses(animator);
  return (seconds) => {
    animator.advance(seconds);
    return poses.update().matrices;
  };
}

function cpuMsPerFrame(frame, frames) {
  const before = process.cpuUsage();
  for (let i = 0; i < frames; i++) frame(STEP);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / frames;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

console.log(`${COUNT} characters; CPU ms a frame, as the median of ${ROUNDS} alternating rounds after a warm-up`);
for (const [name, isLayered] of Object.entries({ 'one clip': false, 'a fade under a layer': true })) {
  const [theirs, ours] = [inThree(isLayered), inTroupe(isLayered)];
  for (const frame of [theirs, ours]) frame(FADE / 3); // well into the fade, where both clips count
  const rounds = Array.from({ length: 3 + ROUNDS }, () => [cpuMsPerFrame(theirs, 8), cpuMsPerFrame(ours, 120)]).slice(
    3,
  );
  const [slow, fast] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  console.log(
    `${name}: three.js ${slow.toFixed(1)}, Troupe ${fast.toFixed(2)}: ${(slow / fast).toFixed(0)} times less`,
  );
}
