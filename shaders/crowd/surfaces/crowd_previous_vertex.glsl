// Where a vertex was in the previous frame, given where it is.
vec3 previous_position(uint posed, uint vertex, vec3 now)
{
    if ((POSED(posed).y & POSED_HAS_PREVIOUS) == 0u)
        return now;
    uint cell = vertex_cell(vertex), previous = POSED(posed + frame.model.posed_scratch).x;
    vec3 position = model_floats(cell).xyz, normal = vec3(0.0);
    trp_mat34 matrix = deform(previous, model_cells[cell + 1u], model_cells[cell + 3u].w, position, normal);
    return trp_mat34_point(matrix, position);
}
