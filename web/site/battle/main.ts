import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Gpu } from 'troupe/webgpu';
import { element, hideProgress, showError, showProgress } from '../shell.js';
import { Battle, loadGear } from './battle.js';
import { frameBattle, type Stage } from './scenery.js';
import { WebGlStage } from './webgl_stage.js';
import { requestDevice, WebGpuStage } from './webgpu_stage.js';

const SMOOTH_MS = 22; // frames that come quicker than this leave the battle growing
const SPELL_MS = 500; // over which the figures are measured
const LONGEST_STEP_MS = 100;

const canvas = element('field', HTMLCanvasElement);
/** Its value is the logarithm of the count. */
const slider = element('size', HTMLInputElement);
const camera = new THREE.PerspectiveCamera(35, 1, 0.5, 20_000);
const orbit = Object.assign(new OrbitControls(camera, canvas), { maxPolarAngle: 1.5, screenSpacePanning: false });

const whole = (value: number): string => Math.round(value).toLocaleString('en');
const chosenCount = (): number => Number((10 ** slider.valueAsNumber).toPrecision(2));

let hasFailed = false;

/** The first cause stays on show. */
function fail(cause: unknown): void {
  if (!hasFailed) showError(cause);
  hasFailed = slider.disabled = true;
}

function progress(stage: string, done: number): void {
  if (!hasFailed) showProgress(stage, done);
}

function showReady(): void {
  hideProgress();
  slider.disabled = hasFailed;
}

async function openStage(): Promise<Stage> {
  const device = await requestDevice().catch((error: unknown) => error as Error);
  if (device instanceof Error) {
    const about = `${device.message} So three.js draws on WebGL 2: far fewer soldiers, all posed on the CPU.`;
    return new WebGlStage(canvas, camera, about);
  }
  void device.lost.then(() => {
    hasFailed = false; // as this is the cause of any call that has just failed
    fail('The graphics device was lost. Reload the page to start again.');
  });
  device.addEventListener('uncapturederror', ({ error }) => fail(`WebGPU failed: ${error.message}`));
  return new WebGpuStage(canvas, camera, device, await Gpu.create(device, { onProgress: progress }));
}

function showFigures(figures: Record<string, string>): void {
  const cell = (tag: string, textContent: string): Node => Object.assign(document.createElement(tag), { textContent });
  const cells = Object.entries(figures).flatMap(([name, value]) => [cell('dt', name), cell('dd', value)]);
  element('figures', HTMLDListElement).replaceChildren(...cells);
}

/** Gives the time of the next frame that the GPU has room for. */
async function nextFrame(stage: Stage): Promise<number> {
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (!stage.isBusy) return now;
  }
}

/** Plays for a moment, unless the battle is over first, and shows the figures. */
async function playSpell(stage: Stage, battle: Battle, start: number, isOver: () => boolean) {
  const before = battle.events;
  const gaps: number[] = [];
  let [last, cpuMs] = [start, 0];
  while (last - start < SPELL_MS && !isOver()) {
    const now = await nextFrame(stage);
    const began = performance.now();
    battle.step(Math.min(now - last, LONGEST_STEP_MS) / 1000);
    stage.draw(orbit.target);
    cpuMs += performance.now() - began;
    gaps.push(now - last);
    last = now;
  }
  const perSecond = (count: number): number => (1000 * count) / (last - start);
  const { footsteps, hits } = battle.events;
  const figures = {
    'Frames a second': perSecond(gaps.length).toFixed(1),
    'CPU time a frame': `${(cpuMs / gaps.length).toFixed(1)} ms`,
    'Footsteps a second': whole(perSecond(footsteps - before.footsteps)),
    'Hits a second': whole(perSecond(hits - before.hits)),
  };
  // The count comes late, and never if its battle or the device has gone by then.
  if (!isOver())
    stage.countDrawn().then(
      (drawn) => showFigures({ 'In view': whole(drawn), ...figures }),
      () => undefined,
    );
  return { end: last, isSmooth: (gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 0) < SMOOTH_MS };
}

async function run(): Promise<void> {
  const [gear, stage] = await Promise.all([loadGear(progress), openStage()]);
  element('api', HTMLParagraphElement).textContent = stage.about;
  slider.max = String(Math.log10(stage.largestCount));
  const wanted = { count: chosenCount(), isGrowing: true };
  const heading = element('count', HTMLOutputElement);
  slider.addEventListener('input', () => ([heading.value, wanted.isGrowing] = [whole(chosenCount()), false]));
  slider.addEventListener('change', () => (wanted.count = chosenCount()));

  for (let isFirst = true; !hasFailed; isFirst = false) {
    const { count } = wanted;
    const isOver = (): boolean => hasFailed || wanted.count !== count;
    heading.value = whole(count);
    for (const figure of document.querySelectorAll('dd')) figure.textContent = '…';
    if (isFirst || count > 20_000) progress(isFirst ? 'compiling shaders' : `mustering ${whole(count)}`, 0.5);
    await nextFrame(stage);
    await new Promise((painted) => setTimeout(painted));
    const battle = new Battle(gear, count);
    stage.show(battle);
    if (isFirst || wanted.isGrowing) frameBattle(battle, camera, orbit.target);
    orbit.update();
    battle.step(0.5);
    stage.draw(orbit.target);
    await stage.countDrawn();
    showReady();

    // The first spell may still be warming up.
    for (let spell = 0, time = await nextFrame(stage); !isOver(); spell++) {
      const { end, isSmooth } = await playSpell(stage, battle, time, isOver);
      time = end;
      if (!wanted.isGrowing || spell === 0) continue;
      if (isSmooth) slider.stepUp();
      else slider.stepDown();
      wanted.isGrowing = isSmooth && chosenCount() > count;
      wanted.count = chosenCount();
    }
    battle.dispose();
  }
}

run().catch(fail);
