const HALVE = `
  @group(0) @binding(0) var larger: texture_2d<f32>;
  @group(0) @binding(1) var linear: sampler;

  @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(corner & 1, corner >> 1)) * 4 - 1, 0, 1);
  }

  @fragment fn halve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureSample(larger, linear, pixel.xy / vec2f(max(textureDimensions(larger) / 2, vec2(1))));
  }`;

/** Draws each of a texture's levels from the one before, which WebGPU has no call for. */
export function makeMipmaps(device: GPUDevice, texture: GPUTexture): void {
  if (texture.mipLevelCount === 1) return;
  const module = device.createShaderModule({ code: HALVE });
  const fragment = { module, targets: [{ format: texture.format }] };
  const pipeline = device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment });
  const sampler = device.createSampler({ minFilter: 'linear' });
  const level = (baseMipLevel: number): GPUTextureView => texture.createView({ baseMipLevel, mipLevelCount: 1 });
  const encoder = device.createCommandEncoder();
  for (let i = 1; i < texture.mipLevelCount; i++) {
    const entries = [level(i - 1), sampler].map((resource, binding) => ({ binding, resource }));
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view: level(i), loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
  }
  device.queue.submit([encoder.finish()]);
}
