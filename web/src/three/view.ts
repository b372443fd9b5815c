/** What a camera and the lights' shadows can see, as planes in a crowd's own space. */
import * as THREE from 'three';

export interface View {
  /** Six planes of four numbers for the camera, and then for each light that casts shadows. */
  frustums: number[];
  /** The plane that gives clip-space w. */
  depth: number[];
  /** Where w is 1. */
  pixelsPerMetre: number;
}

const matrix = new THREE.Matrix4();
const frustum = new THREE.Frustum();
const vector = new THREE.Vector3();

/** Leaves in `matrix` the way from the crowd to clip space. */
function planesOf(camera: THREE.Camera, crowd: THREE.Object3D): number[] {
  matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(crowd.matrixWorld);
  frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
  return frustum.planes.flatMap(({ normal, constant }) => [normal.x, normal.y, normal.z, constant]);
}

function shadowCamera(light: THREE.Object3D): THREE.Camera | undefined {
  if (light instanceof THREE.DirectionalLight || light instanceof THREE.SpotLight) {
    light.updateWorldMatrix(true, false);
    light.target.updateWorldMatrix(true, false);
    light.shadow.updateMatrices(light);
    return light.shadow.camera;
  }
  if (!(light instanceof THREE.PointLight)) return undefined;
  const range = light.distance || light.shadow.camera.far;
  const box = new THREE.OrthographicCamera(-range, range, range, -range, -range, range);
  light.getWorldPosition(box.position);
  box.updateMatrixWorld();
  return box;
}

export function findView(crowd: THREE.Object3D, renderer: THREE.WebGLRenderer, camera: THREE.Camera): View {
  crowd.updateWorldMatrix(true, false);
  camera.updateWorldMatrix(true, false);
  const frustums = planesOf(camera, crowd);
  const depth = matrix.transpose().elements.slice(12);
  const height = renderer.getRenderTarget()?.height ?? renderer.domElement.height;
  const scale = Math.max(...vector.setFromMatrixScale(crowd.matrixWorld));

  if (crowd.castShadow && renderer.shadowMap.enabled) {
    let scene = crowd;
    while (scene.parent) scene = scene.parent;
    scene.traverseVisible((object) => {
      const eye = object.castShadow && shadowCamera(object);
      if (eye) frustums.push(...planesOf(eye, crowd));
    });
  }
  return { frustums, depth, pixelsPerMetre: (Math.abs(camera.projectionMatrix.elements[5]) * height * scale) / 2 };
}
