import { Animator } from '../animator.js';
import { expect, Resource } from '../resource.js';
import { array, pointer, whole } from '../wasm/layout.js';
import type { Pointer } from '../wasm/module.js';
import { c, heap } from '../wasm/runtime.js';
import * as structs from '../wasm/structs.js';
import { TRP } from '../wasm/structs.js';
import type { CrowdOptions, CrowdStats, DrawOptions, Lighting, Vector, View } from './crowd_types.js';
import { Gpu } from './gpu.js';

function putViews(given: View | readonly View[]): [views: Pointer, count: number] {
  const views = [given].flat().map(({ view, projection, reversedDepth, x, y, width, height }) => {
    const flags = TRP.CAMERA_DEPTH_ZERO_TO_ONE | (reversedDepth ? TRP.CAMERA_REVERSED_DEPTH : 0);
    return { camera: heap.put(structs.trp_camera, { view, projection, flags }), x, y, width, height };
  });
  return [heap.put(array(structs.trp_view, views.length), views), views.length];
}

function putLighting({ lights, ambientSky, ambientGround, shadow }: Lighting, shadow_texture: number): Pointer {
  const [shadow_views, shadow_view_count] = putViews(shadow?.views ?? []);
  const items = lights.map(({ range, innerAngle, outerAngle, ...light }) => {
    return { ...light, range_m: range, inner_angle: innerAngle, outer_angle: outerAngle };
  });
  return heap.put(structs.trp_lighting_desc, {
    light_count: items.length,
    lights: heap.put(array(structs.trp_light, items.length), items),
    ambient_sky: ambientSky,
    ambient_ground: ambientGround,
    shadow_texture,
    shadow_light: shadow?.light,
    shadow_views,
    shadow_view_count,
  });
}

/** Moves, culls, poses and draws an animator's characters on the GPU. Only what changed is uploaded. */
export class Crowd extends Resource {
  /** An animator has one such crowd at most. Disposing either argument disposes it too. */
  constructor(
    readonly gpu: Gpu,
    readonly animator: Animator,
    { scratchBytes }: CrowdOptions = {},
  ) {
    expect(gpu, Gpu, 'a Gpu, from `await Gpu.create()`');
    expect(animator, Animator, 'an animator');
    const crowd = heap.result(pointer, (result, err) =>
      c.trp_crowd_create(
        gpu.pointer,
        animator.pointer,
        heap.put(structs.trp_crowd_desc, { scratch_bytes: scratchBytes }),
        result,
        err,
      ),
    );
    super('crowd', crowd, c.trp_crowd_destroy, gpu, animator);
  }

  /** Multiplies a character's base colour by a linear RGB colour. */
  setTint(character: number, tint: Vector): void {
    heap.call((err) => c.trp_crowd_set_tint(this.pointer, whole(character), heap.put(structs.vec3, tint), err));
  }

  /** Shows or hides a mesh on one character, by its name or its node's. */
  showMesh(character: number, mesh: string | number, shown: boolean): void {
    const index = this.animator.asset.find('mesh', mesh);
    heap.call((err) => c.trp_crowd_show_mesh(this.pointer, whole(character), index, shown, err));
  }

  /**
   * Queues a draw of the characters as they are now, in up to four views, for the Gpu's recordCompute and recordDraws.
   * Both come before this crowd's next draw.
   */
  draw(views: View | readonly View[], options: DrawOptions = {}): void {
    const { lighting, raster, maxErrorPixels, depthOnly, linearOutput } = options;
    const flags =
      (depthOnly ? TRP.DRAW_DEPTH_ONLY : 0) |
      (linearOutput ? TRP.DRAW_LINEAR_OUTPUT : 0) |
      (maxErrorPixels === 0 ? TRP.DRAW_FULL_DETAIL : 0);
    this.gpu.backend.objects.borrow(lighting?.shadow?.texture, (shadowMap) =>
      heap.call((err) => {
        const [list, view_count] = putViews(views);
        const desc = { flags, raster, max_error_px: maxErrorPixels, views: list, view_count };
        const lit = { ...desc, lighting: lighting && putLighting(lighting, shadowMap) };
        return c.trp_crowd_draw(this.pointer, heap.put(structs.trp_draw_desc, lit), err);
      }),
    );
  }

  /** About the last draw, whose encoder you have submitted. */
  async readStats(): Promise<CrowdStats> {
    // C cannot wait. So it is asked once for what it would read, and again when that has come.
    const { backend } = this.gpu;
    const ask = (reader: typeof backend.reader): CrowdStats => {
      backend.reader = reader;
      const { visible, hardware, triangles } = heap.result(structs.trp_crowd_stats, (stats, err) => {
        structs.trp_crowd_stats.write(heap.view, stats, {});
        return c.trp_crowd_get_stats(this.pointer, stats, err);
      });
      return { visible, hardware, triangles: Number(triangles) };
    };
    let copy = undefined as GPUBuffer | undefined;
    const ofNothing = ask((buffer, offset, size) => {
      copy = backend.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
      const encoder = backend.device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, offset, copy, 0, size);
      backend.device.queue.submit([encoder.finish()]);
      return new Uint8Array(size);
    });
    if (!copy) return ofNothing;
    await copy.mapAsync(GPUMapMode.READ);
    const bytes = new Uint8Array(copy.getMappedRange().slice(0));
    copy.destroy();
    return ask(() => bytes);
  }
}
