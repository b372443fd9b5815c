// Calls every public function of the includes, and no other. Each item gets four results.
#if TRP_BUFFER_LAYOUT != 1
#error These jobs are for layout 1
#endif

// An item is a placement.
void pose(uint character)
{
    trp_resolve(character, now);
    trp_write_palette(character * palette_cells,
                      trp_mat34_from_rows(asfloat(items[3u * character]), asfloat(items[3u * character + 1u]),
                                          asfloat(items[3u * character + 2u])));
    for (uint morph = 0u; morph < morph_count; morph++)
        results[4u * character + morph] = float4(trp_pose_morph(morph), trp_is_active(character) ? 1.0 : 0.0, 0.0, 0.0);
}

// An item is a position with its share of dual quaternions, a normal, four palette indices and their weights.
void skin(uint vertex)
{
    float4 position = asfloat(items[4u * vertex]);
    uint4 indices = items[4u * vertex + 2u];
    float4 weights = asfloat(items[4u * vertex + 3u]);
    trp_dual_sum sum = trp_dual_begin();
    trp_dual_add(sum, palette_cells, indices, weights);
    trp_mat34 blended = trp_mat34_scaled(trp_skin_matrix(palette_cells, indices, weights), 1.0 - position.w);
    blended = trp_mat34_add_scaled(blended, trp_dual_matrix(sum), position.w);
    results[4u * vertex] = float4(trp_mat34_point(blended, position.xyz), 0.0);
    results[4u * vertex + 1u] = float4(trp_mat34_normal(blended, asfloat(items[4u * vertex + 1u]).xyz), 0.0);
}

// An item is a trp_sprite_playback.
void show_sprite(uint sprite)
{
    uint index = trp_sprite_frame_at(items[2u * sprite], items[2u * sprite + 1u], now);
    trp_sprite_frame shown = trp_sprite_frame_read(index == TRP_NO_FRAME ? 0u : index);
    results[4u * sprite] = float4(float(index), float(shown.texture_index), 0.0, 0.0);
    results[4u * sprite + 1u] = trp_sprite_corner(shown, float2(0.0, 0.0));
    results[4u * sprite + 2u] = trp_sprite_corner(shown, float2(1.0, 0.0));
    results[4u * sprite + 3u] = trp_sprite_corner(shown, float2(1.0, 1.0));
}

// An item is a trp_flipbook.
void show_flipbook(uint book)
{
    uint first = 4u * book;
    trp_flipbook_frame shown =
        trp_flipbook_at(trp_flipbook_read(items[first], items[first + 1u], items[first + 2u], items[first + 3u]), now);
    results[first] = float4(float(shown.cell.index), float(shown.cell.column), float(shown.cell.row), shown.blend);
    results[first + 1u] = float4(shown.cell.uv_offset, shown.uv_scale);
    results[first + 2u] = float4(shown.next.uv_offset, float(shown.next.index), 0.0);
}

void do_job(uint item)
{
    if (job == 0u)
        pose(item);
    else if (job == 1u)
        skin(item);
    else if (job == 2u)
        show_sprite(item);
    else
        show_flipbook(item);
}
