import * as THREE from 'three';
import { Animator } from '../animator.js';
import { TroupeError } from '../error.js';
import type { Mesh, Model } from '../model.js';
import { expect } from '../resource.js';
import { FloatTexture, padToRows } from './float_texture.js';
import { Frame } from './frame.js';
import { joinMeshes } from './geometry.js';
import { Looks } from './looks.js';
import { materialKey, Materials } from './materials.js';
import { addSkinning, type CrowdUniforms } from './skinning.js';
import { findView } from './view.js';

export interface CrowdOptions {
  /**
   * Changes or replaces each material that is made from the asset's. Any of three.js's mesh materials will do, which
   * the crowd then owns.
   */
  material?: (own: THREE.MeshPhysicalMaterial | THREE.MeshBasicMaterial) => THREE.Material;
}

/** One level of detail's share of a frame's characters. */
interface Level {
  first: THREE.InstancedBufferAttribute;
  inView: number;
  withShadows: number;
  parts: THREE.Mesh[];
}

type Dress = Pick<THREE.Mesh, 'material' | 'customDepthMaterial' | 'customDistanceMaterial'>;

/** Draws an animator's characters where they have been placed, with one instanced draw for each level and material. */
export class Crowd extends THREE.Group {
  /** That a level of detail may show. 0 draws everyone in full. */
  maxErrorPixels = 1;

  readonly #frame: Frame;
  readonly #looks: Looks;
  readonly #levels: Level[];
  readonly #meshCount: number;
  readonly #owned = new Set<{ dispose(): void }>();

  constructor(
    readonly animator: Animator,
    options: CrowdOptions = {},
  ) {
    super();
    expect(animator, Animator, 'an animator');
    const model = animator.asset.readModel();
    this.#meshCount = model.levels[0]?.meshes.length ?? 0;
    if (this.#meshCount === 0) throw new TroupeError('argument', 'the asset has no meshes to draw');
    this.#frame = new Frame(animator, model.levels.length, () => {
      this.clear();
      for (const each of this.#owned) each.dispose();
    });
    this.#looks = new Looks(this.#meshCount);
    try {
      this.#levels = this.#build(model, options);
    } catch (error) {
      this.#frame.dispose();
      throw error;
    }
  }

  /** How many characters the last update found in view, at each level of detail. */
  get drawn(): number[] {
    return this.#levels.map((level) => level.inView);
  }

  /** Culls and poses the characters for this camera and the scene's shadows. Call it before each render. */
  update(renderer: THREE.WebGLRenderer, camera: THREE.Camera): void {
    const counts = this.#frame.cull(findView(this, renderer, camera), this.maxErrorPixels);
    const total = counts.reduce((sum, count) => sum + count);
    this.#frame.pose(total, renderer.capabilities.maxTextureSize);
    this.#looks.upload(this.animator.count);
    let first = 0;
    for (const level of this.#levels) {
      const [inView = 0, shadowOnly = 0] = counts.splice(0, 2);
      Object.assign(level, { inView, withShadows: inView + shadowOnly });
      level.first.setX(0, first).needsUpdate = true;
      first += level.withShadows;
      for (const part of level.parts) {
        const { castShadow, receiveShadow } = this;
        Object.assign(part, { castShadow, receiveShadow, visible: level.withShadows > 0 });
        part.layers.mask = this.layers.mask;
      }
    }
  }

  /** Multiplies a character's colour. */
  setTint(character: number, tint: THREE.ColorRepresentation): void {
    this.#looks.set(this.#check(character), 0, new THREE.Color(tint).toArray());
  }

  /** Shows or hides a mesh on one character, by its name or its node's. */
  showMesh(character: number, mesh: string | number, shown: boolean): void {
    const index = this.animator.asset.find('mesh', mesh);
    if (index >= this.#meshCount) throw new TroupeError('argument', `there is no mesh ${index}`);
    this.#looks.set(this.#check(character), 3 + index, [Number(shown)]);
  }

  /** Frees its memory, geometries, materials and textures. Disposing the animator frees them too. */
  override dispose(): void {
    super.dispose();
    this.#frame.dispose();
  }

  /** Its geometry does not know where the characters are, so rays meet nothing. */
  override raycast(): boolean {
    return false;
  }

  #check(character: number): number {
    this.#frame.checkAlive();
    this.animator.getLayer(character); // throws if there is no such character
    return character;
  }

  #build(model: Model, { material: restyle = (own) => own }: CrowdOptions): Level[] {
    let extraFloats = new Float32Array();
    const extrasTexture = new FloatTexture(() => extraFloats);
    const uniforms: CrowdUniforms = {
      troupePoses: this.#frame.texture,
      troupeLayout: { value: this.#frame.layout },
      troupeLooks: this.#looks.texture,
      troupeLookFloats: { value: this.#looks.floatsEach },
      troupeExtras: extrasTexture,
    };
    const materials = new Materials(model);
    this.#owned.add(materials).add(extrasTexture).add(this.#looks.texture);

    const adopt = (material: THREE.Material): THREE.Material => {
      if (!this.#owned.has(material)) this.#owned.add(addSkinning(material, uniforms));
      return material;
    };
    const dresses = new Map<string, Dress>();
    const dress = (mesh: Mesh): Dress => {
      const known = dresses.get(materialKey(mesh)) ?? {
        material: adopt(restyle(materials.create(mesh))),
        customDepthMaterial: adopt(new THREE.MeshDepthMaterial()),
        customDistanceMaterial: adopt(new THREE.MeshDistanceMaterial()),
      };
      dresses.set(materialKey(mesh), known);
      return known;
    };

    const extras: number[] = [];
    const levels = model.levels.map(({ meshes }) => {
      // So large a divisor gives every instance the same value.
      const first = new THREE.InstancedBufferAttribute(new Float32Array(1), 1, false, 2 ** 24);
      const level: Level = { first, inView: 0, withShadows: 0, parts: [] };
      for (const key of new Set(meshes.map(materialKey))) {
        const alike = meshes.filter((mesh) => materialKey(mesh) === key);
        this.#addPart(level, joinMeshes(alike, extras), dress(alike[0] as Mesh));
      }
      return level;
    });
    extraFloats = new Float32Array(padToRows(extras.length));
    extraFloats.set(extras);
    extrasTexture.update(extras.length);
    return levels;
  }

  #addPart(level: Level, geometry: THREE.InstancedBufferGeometry, dress: Dress): void {
    geometry.setAttribute('troupeFirst', level.first);
    const part = Object.assign(new THREE.Mesh(geometry), dress, { frustumCulled: false, visible: false });
    part.onBeforeRender = () => (geometry.instanceCount = level.inView);
    part.onBeforeShadow = () => (geometry.instanceCount = level.withShadows);
    level.parts.push(part);
    this.#owned.add(geometry);
    this.add(part);
  }
}
