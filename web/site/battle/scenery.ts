/** The ground, the light and the cameras, which are the same on WebGPU and WebGL. */
import * as THREE from 'three';
import type { Battle } from './battle.js';

/** What draws a battle. */
export interface Stage {
  /** For the visitor. */
  readonly about: string;
  readonly largestCount: number;
  /** The GPU is behind, so a frame should wait. */
  readonly isBusy: boolean;
  /** Its crowd lasts until the battle is disposed. */
  show(battle: Battle): void;
  draw(focus: THREE.Vector3): void;
  /** Waits for the last frame, and gives how many soldiers it drew. */
  countDrawn(): Promise<number>;
}

export const SKY = new THREE.Color().setRGB(0.62, 0.7, 0.8, THREE.SRGBColorSpace);
export const SUN_WAY = new THREE.Vector3(0.64, -0.6, -0.48).normalize();
export const SUNLIGHT = [0.95, 0.88, 0.75] as const;
export const AMBIENT_SKY = [0.24, 0.28, 0.36] as const;
export const AMBIENT_GROUND = [0.1, 0.09, 0.08] as const;
export const SHADOW_SIDE = 1024;

const SHADOWED = 36; // body heights of ground about the focus
const FINE_CELLS = 160; // from the near corner; beyond them every fourth height is drawn

export function heightAt({ ground }: Battle, x: number, z: number): number {
  const cell = (at: number): number => Math.round((at - ground.start) / ground.spacing);
  return ground.heights[cell(z) * ground.columns + cell(x)] ?? 0;
}

/** The distance at which most of the ground's colour is lost. */
export function hazeOf({ ground }: Battle): number {
  return 2 * ground.columns * ground.spacing;
}

/** Grass in patches, with positions, normals and colours. */
export function makeGround({ ground: { columns, spacing, start, heights } }: Battle): THREE.BufferGeometry {
  const cells = [...Array(columns).keys()].filter((i) => i < FINE_CELLS || i % 4 === 0 || i === columns - 1);
  // The outermost heights are drawn far out, so that the ground ends in the haze.
  const place = (i: number): number => start + spacing * (i === 0 ? -8 * columns : i === columns - 1 ? 9 * columns : i);
  const geometry = new THREE.PlaneGeometry(1, 1, cells.length - 1, cells.length - 1);
  const positions = geometry.getAttribute('position');
  const colors = new THREE.Float32BufferAttribute(3 * positions.count, 3);
  for (let i = 0; i < positions.count; i++) {
    const [column, row] = [cells[i % cells.length] as number, cells[Math.floor(i / cells.length)] as number];
    const isRim = Math.min(column, row) < 2 || Math.max(column, row) >= (cells.at(-2) as number);
    const worn = isRim ? 0.5 : 0.2 + 0.6 * THREE.MathUtils.seededRandom(i);
    positions.setXYZ(i, place(column), heights[row * columns + column] as number, place(row));
    colors.setXYZ(i, 0.1 + 0.15 * worn, 0.16 + 0.07 * worn, 0.05 + 0.06 * worn);
  }
  geometry.setAttribute('color', colors).computeVertexNormals();
  return geometry;
}

/** Sets the camera that the shadow map is drawn with. */
export function aimSun(sun: THREE.OrthographicCamera, battle: Battle, focus: THREE.Vector3): void {
  const half = Math.min(SHADOWED * battle.height, 2 * battle.side) / 2;
  Object.assign(sun, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 4 * half });
  sun.position.copy(focus).addScaledVector(SUN_WAY, -2 * half);
  sun.lookAt(focus);
  sun.updateProjectionMatrix();
  sun.updateMatrixWorld();
}

/** From the corner where the armies meet, along the line between them. */
export function frameBattle(battle: Battle, camera: THREE.Camera, focus: THREE.Vector3): void {
  const away = Math.min(battle.side / 3, 7 * battle.height);
  focus.set(away, heightAt(battle, away, away) + battle.height / 2, away);
  camera.position
    .setFromSphericalCoords(1.5 * away + 3 * battle.height, Math.PI / 2 - 0.24, -0.75 * Math.PI)
    .add(focus);
}
