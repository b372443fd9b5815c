// The first cell of a posed character's pose in the previous frame, or of its present one if it has none.
uint previous_pose(uint posed)
{
    return frame.surfaces.previous_count != 0u ? POSED(posed + frame.surfaces.previous_poses).x : posed;
}

// Where a vertex was, given that pose.
vec3 previous_position(uint previous, uint vertex)
{
    uint cell = vertex_cell(vertex);
    vec3 position = model_floats(cell).xyz, normal = vec3(0.0);
    trp_mat34 matrix = deform(previous, model_cells[cell + 1u], model_cells[cell + 3u].w, position, normal);
    return trp_mat34_point(matrix, position);
}
