/** Joins the meshes of one level that share a material, so that they take one draw. */
import * as THREE from 'three';
import type { Mesh } from '../model.js';

/** Writes the attributes that skinning.ts reads, and appends what does not fit in them to `extras`. */
function packVertex(mesh: Mesh, vertex: number, geometry: THREE.BufferGeometry, at: number, extras: number[]): void {
  const [start, first] = [extras.length / 4, vertex * mesh.influenceCount];
  const set = (i: number) => [mesh.paletteIndices, mesh.weights].map((all) => all.subarray(first + i, first + i + 4));
  const [joints = [], weights = []] = set(0);
  for (let i = 4; i < mesh.influenceCount && mesh.weights[first + i]; i += 4)
    for (const four of set(i)) extras.push(...four);
  const sets = (extras.length / 4 - start) / 2;

  const [from = 0, to = 0] = mesh.morphs?.starts.subarray(vertex, vertex + 2) ?? [];
  for (let i = from; mesh.morphs && i < to; i++) {
    const delta = mesh.morphs.deltas.subarray(6 * i, 6 * i + 6);
    extras.push(...delta.subarray(0, 3), mesh.morphs.indices[i] ?? 0, ...delta.subarray(3), 0);
  }
  geometry.getAttribute('troupeJoints').array.set(joints, 4 * at);
  geometry.getAttribute('troupeWeights').array.set(weights, 4 * at);
  geometry.getAttribute('troupeVertex').array.set([start, sets, to - from, mesh.source], 4 * at);
}

export function joinMeshes(meshes: Mesh[], extras: number[]): THREE.InstancedBufferGeometry {
  const vertexCount = meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0);
  const geometry = new THREE.InstancedBufferGeometry();
  const sizes = { position: 3, normal: 3, tangent: 4, uv: 2, troupeJoints: 4, troupeWeights: 4, troupeVertex: 4 };
  for (const [name, size] of Object.entries(sizes))
    geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(size * vertexCount), size));
  if (meshes[0]?.colors)
    geometry.setAttribute('color', new THREE.BufferAttribute(new Uint8Array(4 * vertexCount), 4, true));

  const indices: number[] = [];
  let first = 0;
  for (const mesh of meshes) {
    const { positions: position, normals: normal, tangents: tangent, uvs: uv, colors: color } = mesh;
    for (const [name, values] of Object.entries({ position, normal, tangent, uv, color })) {
      if (values) geometry.getAttribute(name).array.set(values, first * geometry.getAttribute(name).itemSize);
    }
    for (let vertex = 0; vertex < position.length / 3; vertex++)
      packVertex(mesh, vertex, geometry, first + vertex, extras);
    for (const index of mesh.indices) indices.push(first + index);
    first += position.length / 3;
  }
  return geometry.setIndex(indices);
}
