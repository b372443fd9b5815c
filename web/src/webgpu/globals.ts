/** What TypeScript's own DOM library has yet to declare of WebGPU. */
type Flags<Name extends string> = Readonly<Record<Name, number>>;

/** @internal */
declare global {
  const GPUBufferUsage: Flags<
    'MAP_READ' | 'COPY_SRC' | 'COPY_DST' | 'INDEX' | 'VERTEX' | 'UNIFORM' | 'STORAGE' | 'INDIRECT'
  >;
  const GPUTextureUsage: Flags<'COPY_DST' | 'TEXTURE_BINDING' | 'RENDER_ATTACHMENT'>;
  const GPUShaderStage: Flags<'VERTEX' | 'FRAGMENT' | 'COMPUTE'>;
  const GPUColorWrite: Flags<'ALL'>;
  const GPUMapMode: Flags<'READ'>;
}

export {};
