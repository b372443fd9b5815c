/* The OpenGL functions that troupe_gl calls, which it takes from the host's loader. */
#ifndef TRP_GL_FUNCTIONS_H
#define TRP_GL_FUNCTIONS_H

/* This is all that glcorearb.h wants of windows.h, whose macros take names such as PLANES, near and MemoryBarrier. */
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#endif

#include <GL/glcorearb.h>

#define TRP_GL_FUNCTIONS(X)                                          \
    X(PFNGLACTIVESHADERPROGRAMPROC, ActiveShaderProgram)             \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                         \
    X(PFNGLATTACHSHADERPROC, AttachShader)                           \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                               \
    X(PFNGLBINDBUFFERBASEPROC, BindBufferBase)                       \
    X(PFNGLBINDBUFFERRANGEPROC, BindBufferRange)                     \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                     \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                             \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                             \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                     \
    X(PFNGLBINDVERTEXBUFFERPROC, BindVertexBuffer)                   \
    X(PFNGLBLENDEQUATIONSEPARATEIPROC, BlendEquationSeparatei)       \
    X(PFNGLBLENDFUNCSEPARATEIPROC, BlendFuncSeparatei)               \
    X(PFNGLBUFFERDATAPROC, BufferData)                               \
    X(PFNGLBUFFERSUBDATAPROC, BufferSubData)                         \
    X(PFNGLCLEARBUFFERSUBDATAPROC, ClearBufferSubData)               \
    X(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                       \
    X(PFNGLCOLORMASKIPROC, ColorMaski)                               \
    X(PFNGLCOMPILESHADERPROC, CompileShader)                         \
    X(PFNGLCOMPRESSEDTEXSUBIMAGE2DPROC, CompressedTexSubImage2D)     \
    X(PFNGLCOPYBUFFERSUBDATAPROC, CopyBufferSubData)                 \
    X(PFNGLCREATEPROGRAMPROC, CreateProgram)                         \
    X(PFNGLCREATESHADERPROC, CreateShader)                           \
    X(PFNGLCULLFACEPROC, CullFace)                                   \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                         \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)               \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                         \
    X(PFNGLDELETEPROGRAMPIPELINESPROC, DeleteProgramPipelines)       \
    X(PFNGLDELETEQUERIESPROC, DeleteQueries)                         \
    X(PFNGLDELETESAMPLERSPROC, DeleteSamplers)                       \
    X(PFNGLDELETESHADERPROC, DeleteShader)                           \
    X(PFNGLDELETESYNCPROC, DeleteSync)                               \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                       \
    X(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)               \
    X(PFNGLDEPTHFUNCPROC, DepthFunc)                                 \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                 \
    X(PFNGLDISABLEPROC, Disable)                                     \
    X(PFNGLDISABLEVERTEXATTRIBARRAYPROC, DisableVertexAttribArray)   \
    X(PFNGLDISABLEIPROC, Disablei)                                   \
    X(PFNGLDISPATCHCOMPUTEPROC, DispatchCompute)                     \
    X(PFNGLDISPATCHCOMPUTEINDIRECTPROC, DispatchComputeIndirect)     \
    X(PFNGLDRAWARRAYSPROC, DrawArrays)                               \
    X(PFNGLDRAWELEMENTSINSTANCEDPROC, DrawElementsInstanced)         \
    X(PFNGLENABLEPROC, Enable)                                       \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray)     \
    X(PFNGLENABLEIPROC, Enablei)                                     \
    X(PFNGLFENCESYNCPROC, FenceSync)                                 \
    X(PFNGLFINISHPROC, Finish)                                       \
    X(PFNGLFRAMEBUFFERPARAMETERIPROC, FramebufferParameteri)         \
    X(PFNGLFRONTFACEPROC, FrontFace)                                 \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                               \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                     \
    X(PFNGLGENPROGRAMPIPELINESPROC, GenProgramPipelines)             \
    X(PFNGLGENQUERIESPROC, GenQueries)                               \
    X(PFNGLGENSAMPLERSPROC, GenSamplers)                             \
    X(PFNGLGENTEXTURESPROC, GenTextures)                             \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                     \
    X(PFNGLGENERATEMIPMAPPROC, GenerateMipmap)                       \
    X(PFNGLGETBOOLEANI_VPROC, GetBooleani_v)                         \
    X(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)       \
    X(PFNGLGETBUFFERSUBDATAPROC, GetBufferSubData)                   \
    X(PFNGLGETERRORPROC, GetError)                                   \
    X(PFNGLGETFLOATI_VPROC, GetFloati_v)                             \
    X(PFNGLGETINTEGER64I_VPROC, GetInteger64i_v)                     \
    X(PFNGLGETINTEGER64VPROC, GetInteger64v)                         \
    X(PFNGLGETINTEGERI_VPROC, GetIntegeri_v)                         \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                             \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog)                 \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv)                           \
    X(PFNGLGETQUERYOBJECTUI64VPROC, GetQueryObjectui64v)             \
    X(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog)                   \
    X(PFNGLGETSHADERIVPROC, GetShaderiv)                             \
    X(PFNGLGETSTRINGPROC, GetString)                                 \
    X(PFNGLGETSTRINGIPROC, GetStringi)                               \
    X(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)               \
    X(PFNGLISBUFFERPROC, IsBuffer)                                   \
    X(PFNGLISENABLEDPROC, IsEnabled)                                 \
    X(PFNGLISENABLEDIPROC, IsEnabledi)                               \
    X(PFNGLISFRAMEBUFFERPROC, IsFramebuffer)                         \
    X(PFNGLISTEXTUREPROC, IsTexture)                                 \
    X(PFNGLLINKPROGRAMPROC, LinkProgram)                             \
    X(PFNGLMAPBUFFERRANGEPROC, MapBufferRange)                       \
    X(PFNGLMEMORYBARRIERPROC, MemoryBarrier)                         \
    X(PFNGLMULTIDRAWELEMENTSINDIRECTPROC, MultiDrawElementsIndirect) \
    X(PFNGLPIXELSTOREIPROC, PixelStorei)                             \
    X(PFNGLQUERYCOUNTERPROC, QueryCounter)                           \
    X(PFNGLSAMPLERPARAMETERIPROC, SamplerParameteri)                 \
    X(PFNGLSHADERSOURCEPROC, ShaderSource)                           \
    X(PFNGLTEXSTORAGE2DPROC, TexStorage2D)                           \
    X(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                         \
    X(PFNGLUNIFORM4UIVPROC, Uniform4uiv)                             \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                               \
    X(PFNGLVERTEXATTRIBBINDINGPROC, VertexAttribBinding)             \
    X(PFNGLVERTEXATTRIBIFORMATPROC, VertexAttribIFormat)             \
    X(PFNGLVERTEXBINDINGDIVISORPROC, VertexBindingDivisor)           \
    X(PFNGLVIEWPORTINDEXEDFVPROC, ViewportIndexedfv)

typedef struct trp_gl_api {
#define TRP_GL_FIELD(type, name) type name;
    TRP_GL_FUNCTIONS(TRP_GL_FIELD)
#undef TRP_GL_FIELD
} trp_gl_api;

#endif
