/** Teaches any of three.js's mesh materials to skin a crowd's instances, in place of its own skinning chunks. */
import type * as THREE from 'three';
import { TEXTURE_WIDTH } from './float_texture.js';

export interface CrowdUniforms {
  /** This frame's characters: all their palettes, then their placements, and then their morph weights. */
  troupePoses: THREE.IUniform;
  /** Texels in a palette; the first texel of the placements; the first float of the morph weights; and their count. */
  troupeLayout: THREE.IUniform<Int32Array>;
  /** For every character: a tint, and then 0 or 1 for each mesh. */
  troupeLooks: THREE.IUniform;
  troupeLookFloats: THREE.IUniform<number>;
  /** Two texels for each further set of a vertex's influences, and then two for each of its morph deltas. */
  troupeExtras: THREE.IUniform;
}

const DECLARATIONS = /* glsl */ `
uniform highp sampler2D troupePoses, troupeLooks, troupeExtras;
uniform ivec4 troupeLayout;
uniform int troupeLookFloats;
attribute float troupeFirst; // of this level's characters
attribute vec4 troupeJoints, troupeWeights;
attribute vec4 troupeVertex; // its first extra texel, its further sets, its deltas, and its mesh
varying vec3 vTroupeTint;

vec4 troupeTexel(highp sampler2D image, int index) {
  return texelFetch(image, ivec2(index % ${TEXTURE_WIDTH}, index / ${TEXTURE_WIDTH}), 0);
}

float troupeFloat(highp sampler2D image, int index) {
  return troupeTexel(image, index / 4)[index % 4];
}

// Troupe's rows are the columns here, so a vector multiplies from the left.
mat3x4 troupeMatrix(int texel) {
  return mat3x4(troupeTexel(troupePoses, texel), troupeTexel(troupePoses, texel + 1), troupeTexel(troupePoses, texel + 2));
}

mat3x4 troupeBlend(int palette, vec4 joints, vec4 weights) {
  mat3x4 sum = troupeMatrix(palette + 3 * int(joints.x)) * weights.x;
  for (int i = 1; i < 4 && weights[i] > 0.0; i++) sum += troupeMatrix(palette + 3 * int(joints[i])) * weights[i];
  return sum;
}

vec3 troupeTurnNormal(vec3 direction, mat3x4 matrix) {
  vec3 x = matrix[0].xyz, y = matrix[1].xyz, z = matrix[2].xyz;
  return direction * mat3(cross(y, z), cross(z, x), cross(x, y)) * (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0);
}
`;

const POSE = /* glsl */ `
mat3x4 troupeSkin, troupePlacement;
vec3 troupeMoved = vec3(0.0), troupeBent = vec3(0.0);
float troupeShown;
{
  int slot = int(troupeFirst) + gl_InstanceID, palette = slot * troupeLayout.x, texel = int(troupeVertex.x);
  troupeSkin = troupeBlend(palette, troupeJoints, troupeWeights);
  for (int i = 0; i < int(troupeVertex.y); i++, texel += 2)
    troupeSkin += troupeBlend(palette, troupeTexel(troupeExtras, texel), troupeTexel(troupeExtras, texel + 1));
  for (int i = 0; i < int(troupeVertex.z); i++, texel += 2) {
    vec4 delta = troupeTexel(troupeExtras, texel);
    float weight = troupeFloat(troupePoses, troupeLayout.z + slot * troupeLayout.w + int(delta.w));
    troupeMoved += weight * delta.xyz;
    troupeBent += weight * troupeTexel(troupeExtras, texel + 1).xyz;
  }
  troupePlacement = troupeMatrix(troupeLayout.y + 4 * slot);
  int look = int(troupeTexel(troupePoses, troupeLayout.y + 4 * slot + 3).x) * troupeLookFloats;
  vTroupeTint = troupeTexel(troupeLooks, look / 4).rgb;
  troupeShown = troupeFloat(troupeLooks, look + 3 + int(troupeVertex.w));
}
`;

const NORMAL = /* glsl */ `
objectNormal = normalize(troupeTurnNormal(objectNormal + troupeBent, troupeSkin)) * mat3(troupePlacement);
#ifdef USE_TANGENT
objectTangent = objectTangent * mat3(troupeSkin) * mat3(troupePlacement);
#endif
`;

// A hidden mesh shrinks to a point, which draws nothing.
const POSITION = /* glsl */ `
transformed = vec4(vec4(transformed + troupeMoved, 1.0) * troupeSkin * troupeShown, 1.0) * troupePlacement;
`;

/** Changes a material's shaders after any changes that it makes already. `key` tells one change from another. */
export function extendShaders(
  material: THREE.Material,
  key: string,
  change: (shader: THREE.WebGLProgramParametersWithUniforms) => void,
): void {
  const before = material.onBeforeCompile.bind(material);
  const wholeKey = `${material.customProgramCacheKey()} ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    change(shader);
  };
  material.customProgramCacheKey = () => wholeKey;
  material.needsUpdate = true;
}

export function addSkinning<M extends THREE.Material>(material: M, uniforms: CrowdUniforms): M {
  extendShaders(material, 'troupe', (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace('#include <skinning_pars_vertex>', DECLARATIONS)
      .replace('#include <uv_vertex>', `$&${POSE}`)
      .replace('#include <skinnormal_vertex>', NORMAL)
      .replace('#include <skinning_vertex>', POSITION);
    shader.fragmentShader = `varying vec3 vTroupeTint;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '$&\ndiffuseColor.rgb *= vTroupeTint;',
    );
  });
  return material;
}
