// The package under node, as a user calls it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build, root, seed } from './support.js';

const { Animator, Poses, SpritePlayer, bake, loadAsset } = await import(`${build}/package/dist/index.js`);

const baked = `${build}/site/mannequin.troupe`;
const near = (got, wanted, margin = 1e-4) => assert.ok(Math.abs(got - wanted) <= margin, `${got} is not ${wanted}`);
const fails = (code, message) => ({ name: 'TroupeError', code, message });

test("the runtime's module is at most 200 kB gzipped", (t) => {
  const size = gzipSync(readFileSync(`${build}/package/dist/wasm/troupe.wasm`)).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 200_000);
});

test("the package and its manuals have the project's version", () => {
  const version = /project\(troupe VERSION (\S+)/.exec(readFileSync(`${root}/CMakeLists.txt`, 'utf8'))[1];
  for (const file of [`${build}/package/package.json`, `${root}/web/package-lock.json`])
    assert.equal(JSON.parse(readFileSync(file)).version, version, file);
  for (const file of ['web/README.md', 'docs/web.md'])
    assert.equal(/troupe-(\S+)\.tgz/.exec(readFileSync(`${root}/${file}`, 'utf8'))[1], version, file);
});

test('a masked layer gives the joints that the tool prints', async () => {
  const asset = await loadAsset(baked);
  const animator = new Animator(asset, { count: 3 });
  animator.setLayer(2, 1, { mask: animator.addMask({ subtrees: ['spine_01'] }) });
  animator.play(2, 'run', { fade: 0 });
  animator.play(2, 'reload', { layer: 1, fade: 0, start: 1, speed: 0 });
  animator.advance(0.3);
  const { matrices } = new Poses(animator, { matrices: 'model' }).update([2]);
  const layers = '--clip run --time 0.3 --clip reload --time 1 --mask spine_01'.split(' ');
  const rows = execFileSync('node', [`${build}/package/dist/cli.js`, 'pose', baked, ...layers], { encoding: 'utf8' });
  assert.equal(rows.trim().split('\n').length, asset.joints.length);
  for (const [name, ...position] of rows.match(/.+/g).map((row) => row.split('\t')))
    position.forEach((value, axis) => near(matrices[12 * asset.find('joint', name) + 4 * axis + 3], Number(value)));
});

test('fades, seeks, weights and stops show in the status', async () => {
  const animator = new Animator(await loadAsset(baked));
  animator.play(0, 'walk', { fade: 0.5, mode: 'clamp' });
  animator.advance(0.25);
  assert.equal(animator.getLayer(0).fading, true);
  animator.seek(0, 0.9);
  animator.setWeight(0, 0.5, { fade: 0 });
  animator.advance(1);
  const status = { clip: 'walk', state: null, time: 1, progress: 1, weight: 0.5, fading: false, finished: true };
  assert.deepEqual(animator.getLayer(0), status);
  animator.stop(0, { fade: 0 });
  assert.equal(animator.getLayer(0).clip, null);
});

test("a project's machine takes parameters in bulk, reports, and moves over the ground", async () => {
  const states = [
    { name: 'move', clip: 'walk' },
    { name: 'shoot', clip: 'shoot' },
  ];
  const project = {
    parameters: [{ name: 'fire', trigger: true }, { name: 'mood' }],
    layers: [{ name: 'body', states, transitions: [{ from: 'move', to: 'shoot', when: { fire: true } }] }],
  };
  const asset = await loadAsset(baked, { project });
  asset.addEvent('walk', 'step', 0.5);
  const animator = new Animator(asset, { count: 3 });
  animator.listen({ names: ['step', 'shoot'] });
  animator.setParameter('all', 'mood', new Float32Array([1, 2, 3]));
  animator.setParameter([0, 2], 'fire', true);
  animator.setGround({ heights: [0, 10, 0, 10], columns: 2, spacing: 10 });
  animator.place(1, { x: 1 });
  animator.steer(1, { heading: Math.PI / 2, speed: 2 });
  animator.advance(0.75);

  const events = [...animator.events()];
  assert.deepEqual(events.map(({ character, name }) => `${character} ${name}`).sort(), [
    '0 shoot',
    '1 step',
    '2 shoot',
  ]);
  near(events.at(-1).age, 0.25);
  assert.equal(animator.getParameter(1, 'mood'), 2);
  near(animator.getPlacement(1).x, 2.5);
  near(animator.getPlacement(1).y, 2.5);
  animator.setState(2, 'move', { layer: 'body' });
  assert.equal(animator.getLayer(2, 'body').state, 0);
});

test('poses are views, which follow the memory as it grows', async () => {
  const asset = await loadAsset(baked);
  const poses = new Poses(new Animator(asset)).update();
  const [kept, copy] = [poses.matrices, poses.matrices.slice()];
  assert.equal(kept.buffer, poses.morphWeights.buffer);
  assert.equal(kept.length, 12 * asset.paletteSize);
  new Animator(asset, { count: 200_000 }).dispose();
  assert.equal(kept.length, 0);
  assert.deepEqual(poses.matrices, copy);
});

test('disposing an asset disposes all that was made from it, and gives the memory back', async () => {
  const probe = new Poses(new Animator(await loadAsset(baked))).update();
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    const asset = await loadAsset(baked);
    const animator = new Animator(asset, { count: 50_000 });
    const poses = new Poses(animator).update();
    asset.dispose();
    animator.dispose();
    const uses = [() => animator.advance(1), () => poses.matrices, () => new Animator(asset), () => asset.readModel()];
    for (const use of uses) assert.throws(use, fails('argument', /has been disposed/));
    sizes.push(probe.matrices.buffer.byteLength);
  }
  assert.equal(sizes.at(-1), sizes[1]);
});

test('wrong calls throw, and say why', async () => {
  const asset = await loadAsset(baked);
  const animator = new Animator(asset, { count: 2 });
  assert.throws(() => animator.play(0, 'dance'), fails('not-found', /no clip named 'dance'/));
  assert.throws(() => animator.play(2, 'walk'), fails('argument', /character/));
  assert.throws(() => animator.play(undefined, 'walk'), fails('argument', /undefined is not a whole number/));
  assert.throws(() => animator.play(0, 'walk', { mode: 'once' }), fails('argument', /loop, clamp, ping-pong/));
  assert.throws(() => animator.advance(NaN), fails('argument', /NaN/));
  assert.throws(() => animator.place('all', [{}]), fails('argument', /1 values for 2 characters/));
  assert.throws(() => animator.setParameter(0, 'speed', 1), fails('not-found', /speed/));
  assert.throws(() => animator.addMask({ subtrees: ['tail'] }), fails('not-found', /tail/));
  assert.throws(() => asset.addEvent('walk', 'step', 0), fails('argument', /before/));
  assert.throws(() => new Animator(asset, { count: 20_000_000 }), fails('memory', /memory/));
  for (const many of ['all', [0, 1]])
    assert.throws(() => animator.getPlacement(many), fails('argument', /whole number/));
  assert.throws(() => animator.place(new Set([1]), {}), fails('argument', /Set/));
  assert.throws(() => animator.setGround({ heights: [0, 0, 0], columns: 2 }), fails('argument', /3 heights/));
  assert.throws(() => new Animator(Promise.resolve(asset)), fails('argument', /await loadAsset/));
  assert.throws(() => new SpritePlayer(animator), fails('argument', /give an asset/));
  assert.throws(() => new Poses(asset), fails('argument', /give an animator/));
  assert.throws(() => asset.clips.reverse(), TypeError);
  const poses = new Poses(animator).update();
  assert.throws(() => poses.update([0, 9]), fails('argument', /no character 9/));
  assert.equal(poses.matrices.length, 0);
  animator.remove(1);
  assert.equal(animator.add(), 1);
});

test('bad files are refused by name', async () => {
  const cut = new File([readFileSync(baked).subarray(0, 1000)], 'cut.troupe');
  await assert.rejects(loadAsset(cut), fails('truncated', /^cut.troupe: /));
  await assert.rejects(loadAsset(new File(['hello'], 'hello.glb')), { name: 'TroupeError', message: /^hello.glb: / });
  await assert.rejects(loadAsset('nowhere.glb'), fails('io', /nowhere.glb/));
  await assert.rejects(bake(baked, { project: { layer: [] } }), { message: /the nearest is 'layers'/ });
});

test('a load can be stopped', async () => {
  await assert.rejects(loadAsset(baked, { signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('sources of one name in two folders are two files', async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/troupe-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const other = JSON.parse(readFileSync(seed('gltf/leg.gltf')));
  other.animations[0].name = 'kick';
  mkdirSync(`${folder}/clips`);
  writeFileSync(`${folder}/clips/leg.gltf`, JSON.stringify(other));
  copyFileSync(seed('gltf/leg.gltf'), `${folder}/leg.gltf`);
  const { clips } = await loadAsset(`${folder}/leg.gltf`, { project: { sources: ['clips/leg.gltf'] } });
  assert.ok(
    clips.some(({ name }) => name === 'kick'),
    JSON.stringify(clips),
  );
});

test('the importer has each of its libraries', async () => {
  const files = [
    'gltf/flag_draco.gltf',
    'gltf/sail_meshopt.gltf',
    'picture/dots.webp',
    'picture/stripes.png',
    'gif/stripes.gif',
  ];
  for (const file of files) {
    const asset = await loadAsset(seed(file));
    assert.ok(asset.frames.length > 0 || asset.readModel().levels[0].meshes[0].indices.length > 0, file);
  }
});

test('a sprite plays its frames in time', async () => {
  const asset = await loadAsset(seed('gif/stripes.gif'));
  const player = new SpritePlayer(asset);
  const { name, duration } = asset.clips[0];
  player.play(name, { mode: 'clamp' });
  assert.equal(player.frame, 1); // the first has no length
  assert.deepEqual(player.advance(duration), { changed: true, looped: false, ended: true });
  assert.equal(player.frame, asset.frames.length - 1);
  const { width, height } = asset.frames[player.frame];
  assert.equal(asset.readFrame(player.frame).length, 4 * width * height);
  assert.notDeepEqual(asset.readFrame(player.frame), asset.readFrame(1));
  near(player.quad({ flipX: true })[0].x, -player.quad()[1].x);
});
