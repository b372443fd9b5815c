// The three.js crowd. The functions given to `evaluate` run in crowd/scene.js's page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { build, difference, launch, openPage, root, screenshot, serve } from './support.js';

const site = await serve({
  '/three/': `${root}/web/node_modules/three`,
  '/package/': `${build}/package`,
  '/models/': `${build}/models`,
  '/': `${root}/web/tests/crowd`,
});
const browser = await launch();
const page = await openPage(browser, site, { height: 800 });
await page.evaluate(async () => (globalThis.asset = await loadAsset('/models/mannequin.glb')));
after(async () => {
  await screenshot(page, 'crowd');
  await browser.close();
  assert.deepEqual(page.problems, []);
});

test("it draws what three.js's own skinning does, shadows included", async () => {
  const [empty, theirs, ours] = await page.evaluate(async () => {
    const model = await loadInThree('/models/mannequin.glb', 'reload', 0.8);
    model.position.x = 0.2;
    model.rotation.y = -0.3;
    const animator = new Animator(asset, { count: 2 });
    animator.setActive(0, false);
    animator.play(1, 'reload', { fade: 0, start: 0.8 });
    animator.place(1, { x: 0.2, heading: -0.3 });
    return [new THREE.Group(), model, Object.assign(new Crowd(animator), { castShadow: true, maxErrorPixels: 0 })].map(
      draw,
    );
  });
  assert.ok(difference(empty, theirs) > 0.08);
  assert.ok(difference(theirs, ours) < 0.01);
});

test('and its morphs, on a mirrored node', async () => {
  const [theirs, ours, unmorphed] = await page.evaluate(async () => {
    const animator = new Animator(await loadAsset('/morphs.gltf'), { count: 2 });
    animator.place(0, { y: -5, scale: 0.1 });
    animator.play(1, 0, { fade: 0, start: 0.75 });
    const crowd = Object.assign(new Crowd(animator), { castShadow: true });
    const pictures = [draw(await loadInThree('/morphs.gltf', 0, 0.75)), draw(crowd)];
    animator.seek(1, 0);
    return [...pictures, draw(crowd)];
  });
  assert.ok(difference(theirs, unmorphed) > 0.03);
  assert.ok(difference(theirs, ours) < 0.005);
});

test('a character out of view is culled, but still casts its shadow', async () => {
  const { drawn, pictures } = await page.evaluate(() => {
    const animator = new Animator(asset);
    animator.place(0, { x: -7, y: 8.5, z: 7 });
    sun.position.multiplyScalar(3);
    const crowd = new Crowd(animator);
    const pictures = [draw(crowd), draw(Object.assign(crowd, { castShadow: true }))];
    return { pictures, drawn: crowd.drawn };
  });
  assert.ok(drawn.every((count) => count === 0));
  assert.ok(difference(...pictures) > 0.01);
});

test('far characters take coarser levels that look the same, even after memory grows', async () => {
  const { drawn, pictures } = await page.evaluate(() => {
    const animator = new Animator(asset, { count: 30 });
    for (let i = 0; i < 30; i++) animator.place(i, { x: -0.35 * i + (i % 3), z: -0.7 * i, scale: 1 - i / 40 });
    const crowd = new Crowd(animator);
    const full = draw(Object.assign(crowd, { maxErrorPixels: 0 }));
    Object.assign(crowd, { maxErrorPixels: 1 }).update(renderer, camera);
    new Animator(asset, { count: 200_000 }).dispose();
    return { pictures: [full, draw(Object.assign(crowd, { update: null }))], drawn: crowd.drawn };
  });
  assert.ok(drawn.filter(Boolean).length >= 3 && drawn[0] < 15, `${drawn}`);
  assert.ok(difference(...pictures) < 0.02);
});

test('tints, hidden meshes, point lights and other materials', async () => {
  const pictures = await page.evaluate(() => {
    const animator = new Animator(asset);
    animator.play(0, 'aim', { fade: 0 });
    const crowd = new Crowd(animator, {
      material: ({ map, vertexColors }) => new THREE.MeshToonMaterial({ map, vertexColors }),
    });
    const lamp = Object.assign(new THREE.PointLight(0xffffff, 8), { castShadow: true });
    scene.add(lamp.translateY(2.5).translateX(1)).remove(sun);
    const changes = [
      () => {},
      () => (crowd.castShadow = true),
      () => crowd.setTint(0, 'red'),
      () => crowd.showMesh(0, 'body_mesh', false),
    ];
    return changes.map((change) => (change(), draw(crowd)));
  });
  for (let i = 1; i < pictures.length; i++) assert.ok(difference(pictures[i - 1], pictures[i]) > 0.01, `change ${i}`);
});

test('disposing frees its geometries and textures, and it then throws', async () => {
  const { counts, message } = await page.evaluate(() => {
    const count = () => renderer.info.memory.geometries + renderer.info.memory.textures;
    const [before, crowd] = [count(), new Crowd(new Animator(asset))];
    draw(crowd);
    const during = count();
    crowd.animator.dispose();
    try {
      draw(crowd);
    } catch ({ message }) {
      return { counts: [during - before, count() - before], message };
    }
  });
  assert.ok(counts[0] > 0 && counts[1] === 0, `${counts}`);
  assert.equal(message, 'the crowd has been disposed');
});
