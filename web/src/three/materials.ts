/** Troupe's specular and gloss, as three.js's materials. */
import * as THREE from 'three';
import type { Material, MaterialMap, Mesh, Model } from '../model.js';
import { extendShaders } from './skinning.js';

const WRAPS = { repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };
const WHITE = [1, 1, 1, 1];

const GLOSS_MAP = /* glsl */ `
#ifdef USE_SPECULAR_COLORMAP
roughnessFactor = 1.0 - (1.0 - roughness) * texture2D(specularColorMap, vSpecularColorMapUv).a;
#endif
`;
const COLORED_SPECULAR = /* glsl */ `
material.specularColor = mix(min(material.specularColor, 0.04), material.specularColor, vColor.rgb);
material.specularColorBlended = material.specularColor;
`;
const COLORED_EMISSION = '\ntotalEmissiveRadiance *= vColor.rgb;';

export class Materials {
  readonly #model: Model;
  readonly #textures = new Map<string, THREE.Texture>();

  constructor(model: Model) {
    this.#model = model;
  }

  /** For this mesh, and any other with the same `materialKey`. */
  create(mesh: Mesh): THREE.MeshPhysicalMaterial | THREE.MeshBasicMaterial {
    const source = this.#model.materials[mesh.material] as Material;
    const { maps } = source;
    const baked = mesh.colorsBaked;
    const map = (of: MaterialMap | null, space: THREE.ColorSpace = THREE.SRGBColorSpace) =>
      of && !baked ? this.#texture(of, space) : null;
    // A map that is not drawn counts as its mean.
    const mean = (of: MaterialMap | null) => (of && !map(of) && this.#model.textures[of.texture]?.mean) || WHITE;
    const color = (rgb: number[], of: MaterialMap | null) =>
      new THREE.Color().fromArray(rgb).multiply(new THREE.Color().fromArray(mean(of)));
    const common = {
      name: source.name,
      side: source.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      opacity: source.color[3] ?? 1,
      transparent: !baked && source.alphaMode === 'blend',
      alphaTest: !baked && source.alphaMode === 'mask' ? source.alphaCutoff : 0,
      vertexColors: mesh.colors !== null,
    };
    if (source.unlit)
      return new THREE.MeshBasicMaterial({
        ...common,
        vertexColors: common.vertexColors && source.coloredEmission,
        color: color(source.emissive, maps.emissive),
        map: map(maps.emissive),
      });

    const material = new THREE.MeshPhysicalMaterial({
      ...common,
      color: color(source.color, baked ? null : maps.color),
      map: map(maps.color),
      normalMap: map(maps.normal, THREE.NoColorSpace),
      normalScale: new THREE.Vector2(source.normalScale, source.normalScale),
      emissive: color(source.emissive, maps.emissive),
      emissiveMap: map(maps.emissive),
      ior: 1000, // which reflects all, so that the specular colour is the reflectance
      specularColor: color(source.specular, maps.specular),
      specularColorMap: map(maps.specular),
      roughness: 1 - source.gloss * (mean(maps.specular)[3] ?? 1),
    });
    const specular = common.vertexColors && source.coloredSpecular ? COLORED_SPECULAR : '';
    const emission = common.vertexColors && source.coloredEmission ? COLORED_EMISSION : '';
    extendShaders(material, specular + emission, (shader) => {
      shader.fragmentShader = shader.fragmentShader
        .replace('#include <roughnessmap_fragment>', `$&${GLOSS_MAP}`)
        .replace('#include <emissivemap_fragment>', `$&${emission}`)
        .replace('#include <lights_physical_fragment>', `$&${specular}`);
    });
    return material;
  }

  dispose(): void {
    for (const texture of this.#textures.values()) texture.dispose();
  }

  #texture(map: MaterialMap, colorSpace: THREE.ColorSpace): THREE.Texture | null {
    const key = JSON.stringify([map, colorSpace]);
    const image = this.#model.textures[map.texture];
    if (image?.pixels && !this.#textures.has(key)) {
      const [u = 'repeat', v = 'repeat'] = map.wrap;
      const texture = new THREE.DataTexture(image.pixels, image.width, image.height);
      texture.setValues({
        colorSpace,
        wrapS: WRAPS[u],
        wrapT: WRAPS[v],
        magFilter: map.nearest ? THREE.NearestFilter : THREE.LinearFilter,
        minFilter: THREE.LinearMipmapLinearFilter,
        generateMipmaps: true,
      });
      texture.matrixAutoUpdate = false;
      texture.matrix.fromArray([...map.transform, 0, 0, 1]).transpose();
      texture.needsUpdate = true;
      this.#textures.set(key, texture);
    }
    return this.#textures.get(key) ?? null;
  }
}

export const materialKey = (mesh: Mesh): string => `${mesh.material} ${mesh.colorsBaked} ${mesh.colors !== null}`;
