/**
 * C's structs under their own names, which tests/layout.test.js holds to the headers. A struct that is only reached
 * by its address may stop short, since Troupe's only ever grow at the end.
 */
import { array, choice, f32, f64, i64, pointer, struct, text, u16, u32, u8 } from './layout.js';

export const playMode = choice(['loop', 'clamp', 'ping-pong']);
export const eventKind = choice(['named', 'loop', 'end', 'state', 'lost', 'open', 'close', 'footfall']);
export const vec3 = array(f32, 3);

export const trp_error = struct({ byte_offset: i64, status: u32, message: array(u8, 500) });

// prettier-ignore
export const
  trp_asset_info = struct({
    joint_count: u32, skeleton_count: u32, clip_count: u32, morph_count: u32, mesh_count: u32, material_count: u32,
    texture_count: u32, palette_count: u32, warning_count: u32, sprite_frame_count: u32, sprite_clip_count: u32,
    sprite_slice_count: u32, rest_min: vec3, rest_max: vec3, size_m: f32, max_error_m: f32, source_unit_m: f32,
    source_format: text,
  }),
  trp_joint = struct({
    name: text, parent: u32, authored_parent: u32, owner: u32,
    kind: choice(['node', 'bone', 'camera', 'light', 'target', 'helper']),
  }),
  trp_clip_info = struct({ name: text, duration_s: f64, memory_bytes: i64, key_count: u32, error_m: f32, mode: playMode }),
  trp_morph = struct({ name: text }),
  trp_level = struct({ error_m: f32, part_count: u32 }),
  trp_influences = struct({ palette_index: array(u16, 4), weight: array(f32, 4) }),
  trp_morph_delta = struct({ morph: u32, position: vec3, normal: vec3 }),
  trp_mesh = struct({
    name: text, flags: u32, joint: u32, material: u32, vertex_count: u32, index_count: u32, influence_sets: u32,
    indices: pointer, positions: pointer, normals: pointer, tangents: pointer, uvs: pointer, colors: pointer,
    influences: pointer, dual_quaternion_shares: pointer, morph_starts: pointer, morph_deltas: pointer,
  }),
  trp_map = struct({ texture: u32, uv_transform: array(f32, 6), wrap_u: u8, wrap_v: u8, nearest: u8, reserved: u8 }),
  trp_material = struct({
    name: text, base_color: array(f32, 4), specular: vec3, gloss: f32, emissive: vec3, normal_scale: f32,
    alpha_cutoff: f32, alpha_mode: choice(['opaque', 'mask', 'blend']), double_sided: u32, base_color_map: trp_map,
    normal_map: trp_map, specular_map: trp_map, emissive_map: trp_map, flags: u32,
  }),
  trp_texture = struct({ name: text, width: u32, height: u32, pixels: pointer }),

  trp_sprite_frame = struct({
    name: text, duration: i64, texture: u32, x: u32, y: u32, width: u32, height: u32, rotated: u32, full_width: u32,
    full_height: u32,
  }),
  trp_sprite_clip = struct({ name: text, keys: pointer, duration: i64, key_count: u32, texture: u32, mode: playMode }),
  trp_sprite_corner = struct({ x: f32, y: f32, u: f32, v: f32 }),
  trp_sprite_play_desc = struct({
    struct_size: u32, clip: u32, flags: u32, mode: playMode, repeat_count: u32, speed: f32, start_s: f64,
  }),
  trp_sprite_player = struct({
    playback: array(i64, 4), shown_from: i64, shown_until: i64, frame: u32, key: u16, events: u8, state: u8,
  }),

  trp_animator_desc = struct({
    struct_size: u32, character_count: u32, layer_count: u32, slots_per_layer: u32, allocator: pointer,
    scheduler: pointer, flags: u32, reserved: u32,
  }),
  trp_characters = struct({ list: pointer, first: u32, count: u32 }),
  trp_play_desc = struct({
    struct_size: u32, clip: u32, layer: u32, mode: playMode, flags: u32, speed: f32, fade_s: f32, start_s: f32,
    fade_out_s: f32, space: u32, x: f32, y: f32,
  }),
  trp_layer_status = struct({
    struct_size: u32, clip: u32, space: u32, state: u32, mode: playMode, speed: f32, time_s: f32, progress: f32,
    weight: f32, paused: u8, fading: u8, finished: u8, active: u8,
  }),
  trp_mask_desc = struct({
    struct_size: u32, subtree_count: u32, subtrees: pointer, joints: pointer, masks: pointer,
    excluded_subtrees: pointer, weights: pointer, joint_count: u32, mask_count: u32, excluded_subtree_count: u32,
    excluded_mask: u32, range_first: u32, range_count: u32, feather: u32, weight: f32,
  }),
  trp_layer_desc = struct({
    struct_size: u32, layer: u32, mask: u32, blend: choice(['override', 'additive', 'mesh-space']), reference: u32,
    reference_clip: u32, reference_s: f32,
  }),
  trp_listen_desc = struct({ struct_size: u32, kinds: u32, names: pointer, name_count: u32, room_per_character: f32 }),
  trp_event = struct({
    name: text, age: i64, kind: eventKind, layer: u32, clip: u32, state: u32, character: u32, value: f32,
  }),
  trp_placement = struct({ position: vec3, heading: f32, scale: f32 }),
  trp_steering = struct({
    heading: f32, turn_rate: f32, drive: choice(['root-motion', 'velocity']), velocity_x: f32, velocity_z: f32,
  }),
  trp_ground_desc = struct({
    struct_size: u32, columns: u32, rows: u32, spacing_m: f32, x: f32, z: f32, heights: pointer,
  }),
  trp_batch_desc = struct({
    struct_size: u32, kernel: u32, matrices: choice(['palette', 'model']), joint_limit: u32, scheduler: pointer,
    allocator: pointer,
  }),
  trp_range_desc = struct({
    struct_size: u32, first: u32, count: u32, reserved: u32, characters: pointer, matrices: pointer,
    morph_weights: pointer,
  }),

  trp_crowd_desc = struct({ struct_size: u32, scratch_bytes: u32, shading_source: pointer }),
  trp_camera = struct({ view: array(f32, 16), projection: array(f32, 16), flags: u32 }),
  trp_view = struct({ camera: pointer, x: u32, y: u32, width: u32, height: u32, framebuffer: u32, reserved: u32 }),
  trp_light = struct({
    kind: choice(['off', 'directional', 'point', 'spot']), color: vec3, position: vec3, direction: vec3, range_m: f32,
    inner_angle: f32, outer_angle: f32,
  }),
  trp_lighting_desc = struct({
    struct_size: u32, light_count: u32, lights: pointer, ambient_sky: vec3, ambient_ground: vec3, shadow_camera: pointer,
    shadow_texture: u32, shadow_light: u32, shadow_views: pointer, shadow_view_count: u32, reserved: u32,
  }),
  trp_draw_desc = struct({
    struct_size: u32, flags: u32, camera: pointer, lighting: pointer, max_error_px: f32,
    raster: choice(['auto', 'hardware', 'compute']), compute_below_px: f32, placement_buffer: u32, placement_offset: u32,
    placement_stride: u32, views: pointer, view_count: u32, depth_texture: u32,
  }),
  trp_crowd_stats = struct({
    struct_size: u32, visible: u32, hardware: u32, draw_calls: u32, dispatches: u32, level_count: u32,
    visible_at_level: array(u32, 12), triangles: i64,
  }),

  web_gpu_desc = struct({
    max_block_bytes: u32, block_alignment: u32, max_texture_side: u32, max_group_threads: u32, has_bc_textures: u8,
    is_software: u8,
  }),
  web_draw = struct({
    program: u32, job: pointer, x: u32, y: u32, width: u32, height: u32, index_buffer: u32, instance_buffer: u32,
    vertex_count: u32, instance_count: u32, indirect_buffer: u32, indirect_offset: u32, indirect_size: u32,
    depth_compare: text, cull_mode: text, front_face: text, has_target: u8, writes_color: u8, writes_depth: u8,
  }),
  web_cull_desc = struct({
    struct_size: u32, frustum_count: u32, frustums: pointer, depth: pointer, hidden_error_m: f32, radius_m: f32,
    characters: pointer, group_counts: pointer,
  });

/** C's flags and constants, which the same test checks. */
export const TRP = {
  TICKS_PER_SECOND: 705600000,
  ANIMATOR_NO_GRAPH: 1,
  PLAY_CUT: 0x10,
  PLAY_ONCE: 0x40,
  PLAY_KEEP_PHASE: 0x80,
  PLAY_INERTIAL: 0x100,
  KERNEL_EXACT: 0x100,
  MESH_COLORS_BAKED: 2,
  MATERIAL_COLORED_SPECULAR: 1,
  MATERIAL_COLORED_EMISSION: 2,
  MATERIAL_UNLIT: 4,
  SPRITE_REVERSE: 4,
  SPRITE_SET_MODE: 0x2000,
  SPRITE_EVENT_FRAME: 1,
  SPRITE_EVENT_LOOP: 2,
  SPRITE_EVENT_END: 4,
  FLIP_X: 1,
  FLIP_Y: 2,
  CAMERA_REVERSED_DEPTH: 1,
  CAMERA_DEPTH_ZERO_TO_ONE: 2,
  DRAW_DEPTH_ONLY: 1,
  DRAW_LINEAR_OUTPUT: 2,
  DRAW_FULL_DETAIL: 4,
} as const;
