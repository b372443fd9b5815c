/** What a renderer draws. It is all copied out of C's memory, so it outlasts the asset. */
import { array, f32, NONE, u32, type ValueOf } from './wasm/layout.js';
import type { Pointer } from './wasm/module.js';
import { c, heap } from './wasm/runtime.js';
import * as structs from './wasm/structs.js';

/** Triangles of one material, counter-clockwise. A vertex is morphed first, and then skinned into model space. */
export interface Mesh {
  name: string;
  /** The mesh of level 0 that it stands in for. */
  source: number;
  material: number;
  /** Its colours include the base colour map, and it is drawn without maps. */
  colorsBaked: boolean;
  indices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array;
  /** Four numbers a vertex. The bitangent is w * cross(normal, tangent), and points up the image. */
  tangents: Float32Array;
  /** (0, 0) is the image's top left. */
  uvs: Float32Array;
  /** Linear RGBA, or null for white. */
  colors: Uint8Array | null;
  /** For each vertex, heaviest first: a multiple of 4. */
  influenceCount: number;
  paletteIndices: Uint16Array;
  weights: Float32Array;
  /** Vertex v has the deltas from starts[v] up to starts[v + 1]. Each is a morph, and 3 + 3 numbers for its position and normal. */
  morphs: { starts: Uint32Array; indices: Uint32Array; deltas: Float32Array } | null;
}

export interface Level {
  /** How far it strays from level 0, in metres. */
  error: number;
  meshes: Mesh[];
}

const WRAPS = ['repeat', 'clamp', 'mirror'] as const;

export interface MaterialMap {
  texture: number;
  /** Two rows, applied to (u, v, 1). */
  transform: number[];
  wrap: (typeof WRAPS)[number][];
  nearest: boolean;
}

/** Colours are linear, and each is multiplied by its map, whose RGB is sRGB. */
export interface Material {
  name: string;
  color: number[];
  /** Reflectance when seen head on. */
  specular: number[];
  /** 1 - roughness; multiplied by the specular map's alpha. */
  gloss: number;
  emissive: number[];
  normalScale: number;
  alphaMode: 'opaque' | 'mask' | 'blend';
  alphaCutoff: number;
  doubleSided: boolean;
  /** All its colour is emission. */
  unlit: boolean;
  /** Vertex colours always multiply the colour. These say whether they multiply the specular's part above 4%, */
  coloredSpecular: boolean;
  /** and the emission. */
  coloredEmission: boolean;
  maps: Record<'color' | 'normal' | 'specular' | 'emissive', MaterialMap | null>;
}

export interface Texture {
  name: string;
  width: number;
  height: number;
  /** RGBA with straight alpha, top row first; null if it was baked as blocks or by name alone. */
  pixels: Uint8Array | null;
  /** Of its pixels, as linear RGBA. */
  mean: number[];
}

export interface Model {
  /** Of detail. The first holds the asset's own meshes. */
  levels: Level[];
  materials: Material[];
  textures: Texture[];
}

function readInfluences(at: Pointer, setCount: number): Pick<Mesh, 'paletteIndices' | 'weights'> {
  const [paletteIndices, weights] = [new Uint16Array(4 * setCount), new Float32Array(4 * setCount)];
  for (let i = 0; i < setCount; i++) {
    const set = heap.read(structs.trp_influences, at + i * structs.trp_influences.size);
    paletteIndices.set(set.palette_index, 4 * i);
    weights.set(set.weight, 4 * i);
  }
  return { paletteIndices, weights };
}

function readMorphs(mesh: ValueOf<typeof structs.trp_mesh>): Mesh['morphs'] {
  if (!mesh.morph_starts) return null;
  const starts = new Uint32Array(heap.copy(mesh.morph_starts, 4 * (mesh.vertex_count + 1)));
  const count = starts.at(-1) ?? 0;
  const [indices, deltas] = [new Uint32Array(count), new Float32Array(6 * count)];
  for (let i = 0; i < count; i++) {
    const delta = heap.read(structs.trp_morph_delta, mesh.morph_deltas + i * structs.trp_morph_delta.size);
    indices[i] = delta.morph;
    deltas.set([...delta.position, ...delta.normal], 6 * i);
  }
  return { starts, indices, deltas };
}

function readMesh(at: Pointer, source: number): Mesh {
  const mesh = heap.read(structs.trp_mesh, at);
  const floats = (from: Pointer, each: number) => new Float32Array(heap.copy(from, 4 * each * mesh.vertex_count));
  return {
    name: mesh.name,
    source,
    material: mesh.material,
    colorsBaked: (mesh.flags & structs.TRP.MESH_COLORS_BAKED) !== 0,
    indices: new Uint32Array(heap.copy(mesh.indices, 4 * mesh.index_count)),
    positions: floats(mesh.positions, 3),
    normals: floats(mesh.normals, 3),
    tangents: floats(mesh.tangents, 4),
    uvs: floats(mesh.uvs, 2),
    colors: mesh.colors ? new Uint8Array(heap.copy(mesh.colors, 4 * mesh.vertex_count)) : null,
    influenceCount: 4 * mesh.influence_sets,
    ...readInfluences(mesh.influences, mesh.influence_sets * mesh.vertex_count),
    morphs: readMorphs(mesh),
  };
}

function readLevel(asset: Pointer, index: number): Level {
  const level = heap.read(structs.trp_level, c.trp_asset_level(asset, index));
  const readPart = (part: number): Mesh => {
    const source = heap.temporary(u32.size);
    return readMesh(c.trp_asset_level_part(asset, index, part, source), heap.read(u32, source));
  };
  const meshes = heap.scope(() => Array.from({ length: level.part_count }, (_, part) => readPart(part)));
  return { error: level.error_m, meshes };
}

function toMap(map: ValueOf<typeof structs.trp_map>): MaterialMap | null {
  if (map.texture === NONE) return null;
  const wrap = [map.wrap_u, map.wrap_v].map((index) => WRAPS[index] ?? 'repeat');
  return { texture: map.texture, transform: map.uv_transform, wrap, nearest: map.nearest !== 0 };
}

function readMaterial(at: Pointer): Material {
  const material = heap.read(structs.trp_material, at);
  return {
    name: material.name,
    color: material.base_color,
    specular: material.specular,
    gloss: material.gloss,
    emissive: material.emissive,
    normalScale: material.normal_scale,
    alphaMode: material.alpha_mode,
    alphaCutoff: material.alpha_cutoff,
    doubleSided: material.double_sided !== 0,
    unlit: (material.flags & structs.TRP.MATERIAL_UNLIT) !== 0,
    coloredSpecular: (material.flags & structs.TRP.MATERIAL_COLORED_SPECULAR) !== 0,
    coloredEmission: (material.flags & structs.TRP.MATERIAL_COLORED_EMISSION) !== 0,
    maps: {
      color: toMap(material.base_color_map),
      normal: toMap(material.normal_map),
      specular: toMap(material.specular_map),
      emissive: toMap(material.emissive_map),
    },
  };
}

function readTexture(at: Pointer): Texture {
  const { name, width, height, pixels } = heap.read(structs.trp_texture, at);
  const mean = heap.result(array(f32, 4), (result) => {
    c.trp_texture_mean(at, result);
    return 0;
  });
  return { name, width, height, mean, pixels: pixels ? new Uint8Array(heap.copy(pixels, 4 * width * height)) : null };
}

/** @internal */
export function readModel(asset: Pointer): Model {
  const info = heap.read(structs.trp_asset_info, c.trp_asset_get_info(asset));
  const meshes = Array.from({ length: info.mesh_count }, (_, i) => readMesh(c.trp_asset_mesh(asset, i), i));
  const levels = [{ error: 0, meshes }];
  while (c.trp_asset_level(asset, levels.length)) levels.push(readLevel(asset, levels.length));
  return {
    levels,
    materials: Array.from({ length: info.material_count }, (_, i) => readMaterial(c.trp_asset_material(asset, i))),
    textures: Array.from({ length: info.texture_count }, (_, i) => readTexture(c.trp_asset_texture(asset, i))),
  };
}
