/** What both pages share: progress and errors over the stage, and a three.js renderer that fills it. */
import * as THREE from 'three';

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} named '${id}'`);
  return found;
}

function overlay(id: string, role: string): HTMLElement {
  const box = Object.assign(document.createElement('div'), { id, role, hidden: true });
  document.getElementById(id)?.remove(); // the page's own, which shows until this script has loaded
  document.querySelector('main')?.append(box);
  return box;
}

const progressBox = overlay('progress', 'status');
const errorBox = overlay('error', 'alert');
const bar = document.createElement('progress');

/** It suits `loadAsset`'s onProgress, and takes any error away. */
export function showProgress(stage: string, done: number): void {
  bar.value = done;
  progressBox.replaceChildren(stage.charAt(0).toUpperCase() + stage.slice(1), bar);
  progressBox.hidden = false;
  errorBox.hidden = true;
}

export function hideProgress(): void {
  progressBox.hidden = true;
}

/** A message may quote a file, so it is only ever text. */
export function showError(error: unknown): void {
  errorBox.textContent = error instanceof Error ? error.message : String(error);
  errorBox.hidden = false;
  hideProgress();
}

addEventListener('error', (event) => showError(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => showError(event.reason));

/** Calls `draw` for each frame, with the seconds since the last. A tab that was hidden does not leap ahead. */
export function everyFrame(draw: (seconds: number) => void): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const seconds = Math.min((now - (last ?? now)) / 1000, 0.1);
    last = now;
    draw(seconds);
  });
}

/** It keeps the canvas and the camera's aspect at the size of the stage. */
export function createRenderer(canvas: HTMLCanvasElement, camera: THREE.PerspectiveCamera): THREE.WebGLRenderer {
  let renderer: THREE.WebGLRenderer;
  try {
    renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  } catch (cause) {
    throw new Error('This browser has no WebGL 2, which drawing a model needs.', { cause });
  }
  renderer.shadowMap.enabled = true;
  canvas.addEventListener('webglcontextlost', () => {
    showError('The graphics device was lost. If the picture does not come back, reload the page.');
  });
  canvas.addEventListener('webglcontextrestored', () => (errorBox.hidden = true));
  const stage = canvas.parentElement ?? canvas;
  const fit = (): void => {
    renderer.setDrawingBufferSize(stage.clientWidth, stage.clientHeight, Math.min(devicePixelRatio, 2));
    camera.aspect = stage.clientWidth / stage.clientHeight;
    camera.updateProjectionMatrix();
  };
  fit();
  new ResizeObserver(fit).observe(stage);
  return renderer;
}
